// Keeps the sound effects from crackling after a slow frame.
//
// Their mixer, through cpal, queues two short buffers, each at the time where the one before ends. It never
// looks at the clock again, so after a slow frame those times are in the past. The browser starts a late buffer
// at once, on top of its neighbour.

/** Seconds, beyond the browser's own latency, that a late buffer is given to reach the audio thread. */
const HEADROOM = 0.01;

/**
 * Moves a late buffer, and all that follow it, to just after the present. That leaves one silence as long as the
 * delay. Latency does not add up, since cpal mixes a buffer only when an earlier one has finished playing.
 * @param {AudioContext} context whose `createBufferSource` only cpal uses
 */
export function catchUpLateBuffers(context) {
  /** Seconds by which cpal's times are behind the context's. */
  let behind = 0;
  const createSource = context.createBufferSource.bind(context);
  context.createBufferSource = () => {
    const source = createSource();
    const start = source.start.bind(source);
    source.start = (when = 0) => {
      const { currentTime, baseLatency, sampleRate } = context;
      if (when + behind < currentTime) {
        // A start between two samples would click at every join.
        behind = Math.ceil((currentTime + baseLatency + HEADROOM - when) * sampleRate) / sampleRate;
      }
      start(when + behind);
    };
    return source;
  };
}
