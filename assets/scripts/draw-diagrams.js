import mermaid from 'mermaid';

mermaid.initialize({
  startOnLoad: false,
  securityLevel: 'strict',
  suppressErrorRendering: true,
  htmlLabels: false,
  theme: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'neutral',
  fontFamily: getComputedStyle(document.body).fontFamily,
  // What a diagram may not set for itself.
  secure: [
    'secure',
    'securityLevel',
    'startOnLoad',
    'maxTextSize',
    'maxEdges',
    'suppressErrorRendering',
    'themeCSS',
    'fontFamily',
    'altFontFamily',
    'htmlLabels',
  ],
});

let drawn = 0;

/** As a picture, so that a diagram's styles and links can't reach the page, least of all a review page. */
async function draw(source, id) {
  const { svg } = await mermaid.render(id, source);
  const drawing = new DOMParser().parseFromString(svg, 'text/html').querySelector('svg');
  const { width, height } = drawing.viewBox.baseVal;
  const image = new Image(Math.ceil(width), Math.ceil(height));
  image.src = URL.createObjectURL(
    new Blob([new XMLSerializer().serializeToString(drawing)], { type: 'image/svg+xml' }),
  );
  image.alt = source;
  await image.decode();
  return image;
}

export async function drawDiagrams(root) {
  for (const code of root.querySelectorAll('.diagram > pre')) {
    // A diagram with a mistake stays as its source, as it does without JavaScript.
    await draw(code.textContent, `mermaid-diagram-${++drawn}`).then((image) => code.replaceWith(image), console.warn);
  }
}
