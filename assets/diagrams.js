import { drawDiagrams } from './scripts/draw-diagrams.js';

await drawDiagrams(document);
