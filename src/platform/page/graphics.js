// Sets up the game's WebGL context in the ways that its graphics library does not.

/**
 * @typedef {{ FIRST_VERTEX_CONVENTION_WEBGL: number, provokingVertexWEBGL: (mode: number) => void }} ProvokingVertex
 */

/**
 * WebGL takes a flat varying from a triangle's last vertex, but Direct3D and Metal take it from the first, so
 * there the browser rewrites each draw that has one. It offers this extension only where that is so.
 * The picture does not change, since the shaders give all three vertices the same flat values.
 * @param {WebGL2RenderingContext} context
 */
function provokeWithFirstVertex(context) {
  /** @type {ProvokingVertex | null} */
  const extension = context.getExtension("WEBGL_provoking_vertex");
  extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
}

/**
 * Only the first call for a context chooses its options, so the page waits for the game to make that call.
 * @param {HTMLCanvasElement} canvas
 */
export function tuneGraphics(canvas) {
  const getContext = canvas.getContext.bind(canvas);
  Object.assign(canvas, {
    /**
     * @param {string} kind
     * @param {unknown} [options]
     */
    getContext(kind, options) {
      const context = getContext(kind, options);
      if (context instanceof WebGL2RenderingContext) {
        provokeWithFirstVertex(context);
      }
      return context;
    },
  });
}
