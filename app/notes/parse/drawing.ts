const DRAWING_DATA = /^#{1,2} Drawing[ \t]*\n```/m;
const SCAFFOLDING =
  /^(?:%%|==⚠.*|#{1,2} (?:Excalidraw Data|Text Elements|Element Links|Embedded [Ff]iles))[ \t]*$|^(?:[\da-f]{40}|[\w-]{8}): (?=\[\[|http|\$\$)/gm;

/** Leaves of an Excalidraw file the words on the drawing, and its links. Lines keep their numbers. */
export function withoutDrawingData(body: string): string {
  return body.slice(0, DRAWING_DATA.exec(body)?.index).replace(SCAFFOLDING, '');
}
