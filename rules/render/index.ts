export { leftUnrendered } from './left-unrendered.js';
export { renderedIntoTemplate } from './rendered-into-template.js';
export { rendererHalts } from './renderer-halts.js';
