/** What passes to and from a function of the scene. */
export type Value = number | string | boolean | null;
export type Params = Readonly<Record<string, string | number | boolean>>;

/** `file` and `line` are null unless it is the scene's own error. */
export interface SceneError extends Error {
    file: string | null;
    line: number | null;
}

export interface ScoreRow {
    id: number;
    rank: number;
    score: number;
    name: string;
    date: string;
    details?: unknown;
}

export interface BrioSceneEvents {
    /** The scene has loaded and drawn its first picture. It comes again after each reload. */
    ready: Event;
    error: CustomEvent<SceneError>;
    play: Event;
    pause: Event;
    seeked: Event;
    /** A picture has been drawn. */
    timeupdate: Event;
    /** It has reached its duration, or called `quit()`. */
    ended: Event;
    /** The scene has called `tell_host(name, value)`. */
    message: CustomEvent<{ name: string; value: unknown }>;
    /** A line of `print`, or a warning. Cancel it to keep it from the console. */
    log: CustomEvent<{ kind: "print" | "warning" | "note"; text: string }>;
    /** What the player should know about the save. Cancel it to show it yourself. */
    notice: CustomEvent<{ text: string }>;
    /** The scene has called `runs.share` or `online.share`. Cancel it to offer the link yourself. */
    share: CustomEvent<{ link: string }>;
}

/** `<brio-scene>`. Removing it from the document frees its scene. */
export class BrioScene extends HTMLElement {
    /** A `.brio`, a `.zip` or one `.lua` file. With `#t=2.5` after it, the scene starts at that time. */
    src: string;
    /** The file to run, if it is not main.lua. */
    main: string;
    /** Files that are laid over those of `src`, which may be absent. */
    files: Readonly<Record<string, string | Uint8Array>>;
    /** As `--set`; the attribute is JSON. Setting this, `files`, `seed` or `replay` reloads at the same time. */
    params: Params;
    seed: number | null;
    /** The text of a replay to play, as `--replay`. */
    replay: string | null;
    /** The scene starts with an empty save, and nothing is stored. */
    noSave: boolean;
    /** The address of the game's `brio serve`, for its online boards. */
    server: string;

    /** It plays once it has loaded, unless the person prefers reduced motion. */
    autoplay: boolean;
    /** It starts again at its end. A scene with a `loop` of its own repeats without this. */
    loop: boolean;
    muted: boolean;
    /** From 0 to 1. */
    volume: number;
    controls: boolean;
    /** With "lazy", nothing is fetched until it comes into view or is told to play. */
    loading: "eager" | "lazy";
    /** An image that shows until it plays. */
    poster: string;
    /** Its natural size in CSS pixels; 0 follows the scene's. */
    width: number;
    height: number;
    /** "auto" uses WebGL 2 unless the browser says that it would be slow, and "gpu" even then. */
    renderer: "auto" | "gpu" | "cpu";

    /** Seconds. Setting it seeks. */
    currentTime: number;
    /** The scene's length: NaN until it has loaded, and Infinity if it reads input. Setting it overrides that. */
    duration: number;
    readonly ready: boolean;
    readonly paused: boolean;
    readonly ended: boolean;
    readonly error: SceneError | null;
    /** What drew the picture that shows. */
    readonly drawnBy: "gpu" | "cpu" | null;
    readonly sceneWidth: number;
    readonly sceneHeight: number;

    /** It settles once the scene has loaded, or failed to. */
    play(): Promise<void>;
    pause(): void;
    /** Draws that time at once. Before the scene has loaded, it sets where it starts. */
    seek(time: number): void;
    /** Fetches `src` again, and starts from the beginning. */
    load(): void;
    /** Calls a global function of the scene, such as "add" or "game.start", and gives its results. */
    call(name: string, ...values: Value[]): Value[];
    /** The present picture, with the bytes of `brio render`. */
    snapshot(): ImageData;
    /** The input so far, as the text of a replay. */
    recording(): string;
    /** Verifies a link or the text of a `.briorun`, a slice at a time, and adds it to the board "friends". */
    importRun(text: string): Promise<ScoreRow>;

    addEventListener<Type extends keyof BrioSceneEvents>(type: Type,
        listener: (this: BrioScene, event: BrioSceneEvents[Type]) => unknown,
        options?: boolean | AddEventListenerOptions): void;
    addEventListener<Type extends keyof HTMLElementEventMap>(type: Type,
        listener: (this: BrioScene, event: HTMLElementEventMap[Type]) => unknown,
        options?: boolean | AddEventListenerOptions): void;
    addEventListener(type: string, listener: EventListenerOrEventListenerObject,
        options?: boolean | AddEventListenerOptions): void;
}

declare global {
    interface HTMLElementTagNameMap {
        "brio-scene": BrioScene;
    }
}
