// The style of the element's shadow tree.
export const STYLE = `
:host { display: inline-block; position: relative; overflow: hidden; contain: size; max-width: 100%; }
:host([hidden]), [hidden] { display: none !important; }
.stage, .picture, canvas, .poster { position: absolute; inset: 0; width: 100%; height: 100%; }
.picture, .poster, progress, .notice { pointer-events: none; }
.poster { object-fit: contain; }
.stage { outline: none; user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent; }
.stage:not(.whole):focus-visible::after { content: ""; position: absolute; inset: 0; border: 2px solid Highlight; }
.stage.whole, .stage.playing:focus-within { touch-action: none; -webkit-touch-callout: none; }

progress, .start { position: absolute; inset: 0; margin: auto; }
progress { width: min(50%, 240px); }
button { font: inherit; cursor: pointer; }
.icon { flex: none; width: 44px; height: 44px; padding: 10px; border: 0; background: none; color: white; }
.icon svg { display: block; fill: currentColor; }
.icon.start { width: 72px; height: 72px; padding: 14px; border-radius: 50%; background: #000a; }

.error, .notice, .controls, dialog { box-sizing: border-box; color: white; font: 15px/1.4 system-ui, sans-serif; }
.error, .notice { position: absolute; margin: 0; padding: 12px 16px; white-space: pre-wrap; overflow-wrap: anywhere; }
.error { inset: 0 0 auto; max-height: 100%; overflow: auto; background: #5c0f18f0; font-family: monospace; }
.notice { inset: auto 12px 12px; width: fit-content; margin: auto; border-radius: 8px; background: #000d; }

.controls { position: absolute; inset: auto 0 0; display: flex; align-items: center; gap: 4px; background: #000a; }
.controls input { flex: 1; min-width: 0; accent-color: white; }
.controls span { padding: 0 6px; font-size: 13px; font-variant-numeric: tabular-nums; white-space: nowrap; }
@media (hover: hover) {
    :host(:not(:hover)) .stage.playing ~ .controls:not(:has(:focus-visible)) { opacity: 0; }
}
.toolbar { position: absolute; inset: 0 0 auto; display: flex; width: fit-content; margin: auto; background: #0008;
    border-radius: 0 0 10px 10px; }
.toolbar.away:not(:hover, :has(:focus-visible)) { translate: 0 calc(4px - 100%); opacity: 0; }
.error:not([hidden]) ~ .toolbar { display: none; }
@media (hover: none) { .toolbar.away { display: none; } }

.entry { position: absolute; inset: 0 0 auto; display: flex; gap: 8px; padding: 6px 8px; background: #000c; }
.entry.unseen { inset: 50% 25% auto; opacity: 0; pointer-events: none; }
.entry.unseen button { display: none; }
.entry button { min-width: 64px; font: 16px system-ui, sans-serif; }
/* Below 16px, iOS zooms in on a field. */
.entry input, dialog input { box-sizing: border-box; width: 100%; height: 44px; font: 16px system-ui, sans-serif; }

dialog { width: min(92vw, 40em); padding: 20px; border: 0; border-radius: 12px; background: #20222b;
    text-align: start; }
dialog::backdrop { background: #0009; }
dialog pre { max-height: 50vh; overflow: auto; font-size: 14px; white-space: pre-wrap; overflow-wrap: anywhere; }
dialog footer { display: flex; justify-content: end; gap: 12px; }
dialog p, dialog input { margin: 0 0 16px; }
dialog button { min-width: 96px; min-height: 44px; }
`;
