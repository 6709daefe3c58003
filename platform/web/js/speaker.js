// Plays a scene's mix as its time passes.
//
// Each picture's samples are a buffer that starts on the very frame at which the last one ends. That needs no worklet,
// which neither file:// nor plain http allows. The queue always ends in a fade, which the next buffer moves on, so a
// late picture, a pause or a seek makes no click.

export const RATE = 48000;
// Frames.
const LOOKAHEAD = 260; // BRIO_AUDIO_LOOKAHEAD
const FADE = 240;
const MARGIN = 480; // that the device may have rendered beyond its currentTime
const LEAST_CUSHION = 1920, MOST_CUSHION = 7200; // in the queue when a picture is due, against its being late
const LARGEST_EXCESS = 4800;
const LONGEST_STEP = RATE / 2; // to go further in one picture is a seek

/** @type {AudioContext | undefined} */
let device;
/** @type {Set<Speaker>} */
const sounding = new Set();

function wake() {
    if (sounding.size === 0) return;
    device ??= new AudioContext({ sampleRate: RATE });
    if (device.state !== "running") device.resume().catch(() => {}); // the next gesture tries again
}

/** Browsers allow sound only after a gesture, and some only from within its handler. */
export function wakeOnGestures() {
    for (const type of ["keydown", "mousedown", "pointerup", "touchend"])
        addEventListener(type, wake, { capture: true, passive: true });
}

/** A queue of samples on one context. */
export class SampleQueue {
    #context;
    #output;
    /** @type {GainNode | undefined} the fades of the stretch of unbroken sound that the next samples continue */
    #fader;
    #end = 0;
    #cushion = LEAST_CUSHION;

    /** @param {BaseAudioContext} context */
    constructor(context) {
        this.#context = context;
        this.#output = new GainNode(context);
        this.#output.connect(context.destination);
    }

    /** @param {number} volume */
    setVolume(volume) {
        this.#output.gain.setTargetAtTime(volume, this.#context.currentTime, FADE / RATE);
    }

    /** What is queued fades out at its end, and the next samples fade in. */
    interrupt() {
        this.#fader = undefined;
    }

    /** @param {Float32Array} samples left and right in turn */
    push(samples) {
        const now = Math.ceil(this.#context.currentTime * RATE), count = samples.length / 2;
        if (this.#end - now > this.#cushion + LARGEST_EXCESS + count) return this.interrupt();
        if (this.#fader && this.#end - FADE < now + MARGIN) {
            this.#cushion = Math.min(this.#cushion + MARGIN, MOST_CUSHION);
            this.interrupt();
        }
        if (this.#fader) {
            this.#fader.gain.cancelScheduledValues((this.#end - FADE) / RATE);
        } else {
            if (count <= 2 * FADE) return;
            this.#end = Math.max(this.#end, now + this.#cushion);
            this.#fader = new GainNode(this.#context, { gain: 0 });
            this.#fader.gain.setValueAtTime(0, this.#end / RATE).linearRampToValueAtTime(1, (this.#end + FADE) / RATE);
            this.#fader.connect(this.#output);
        }
        const buffer = new AudioBuffer({ length: count, numberOfChannels: 2, sampleRate: RATE });
        for (const side of [0, 1]) {
            const channel = buffer.getChannelData(side);
            for (let i = 0; i < count; i++) channel[i] = samples[2 * i + side];
        }
        const source = new AudioBufferSourceNode(this.#context, { buffer });
        source.connect(this.#fader);
        source.start(this.#end / RATE);
        this.#end += count;
        this.#fader.gain.setValueAtTime(1, (this.#end - FADE) / RATE).linearRampToValueAtTime(0, this.#end / RATE);
    }
}

export class Speaker {
    /** @type {SampleQueue | undefined} */
    #queue;
    /** @type {number | undefined} the first frame of the mix that has not been queued */
    #next;
    #volume = 1;

    /** @param {number} volume */
    setVolume(volume) {
        this.#volume = volume;
        this.#queue?.setVolume(volume);
    }

    /**
     * Queues what has become final between two pictures.
     * @param {{ mix(first: number, count: number): Float32Array | undefined }} scene
     * @param {number} from @param {number} to
     */
    follow(scene, from, to) {
        if (this.#volume === 0) return this.stop();
        if (!sounding.has(this)) {
            sounding.add(this);
            if (navigator.userActivation?.hasBeenActive) wake();
        }
        const first = this.#next ?? Math.round(from * RATE), end = Math.floor(to * RATE) - LOOKAHEAD;
        this.#next = first;
        if (end - first <= 2 * FADE) return;
        this.#next = end;
        if (device?.state !== "running" || end - first > LONGEST_STEP) return this.#queue?.interrupt();
        if (!this.#queue) {
            this.#queue = new SampleQueue(device);
            this.#queue.setVolume(this.#volume);
        }
        const samples = scene.mix(first, end - first);
        if (samples) this.#queue.push(samples);
        else this.#queue.interrupt();
    }

    /** For a pause or a seek. The device is let go once nothing has used it for a while. */
    stop() {
        this.#next = undefined;
        this.#queue?.interrupt();
        if (sounding.delete(this)) setTimeout(() => sounding.size === 0 && device?.suspend(), 2000);
    }
}
