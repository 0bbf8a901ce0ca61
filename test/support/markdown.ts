import MarkdownIt from 'markdown-it';

const parser = new MarkdownIt({ html: true, linkify: true });

/** What a reader is shown: each table row's cells, the text outside code, and every tag and link. */
export function rendered(markdown) {
  const page = { rows: [], prose: [], html: [], links: [], markup: [] };
  let row = [];
  for (const token of parser.parse(markdown, {})) {
    if (token.type === 'html_block') page.html.push(token.content.trim());
    if (token.type === 'tr_open') row = [];
    if (token.type === 'tr_close') page.rows.push(row.splice(0));
    if (token.type !== 'inline') continue;
    row.push(token.children.map((child) => child.content).join(''));
    for (const child of token.children) {
      if (child.type === 'text') page.prose.push(child.content);
      else if (child.type === 'html_inline') page.html.push(child.content);
      else if (child.type === 'link_open') page.links.push(child.attrGet('href'));
      else if (!['code_inline', 'link_close'].includes(child.type)) page.markup.push(child.type);
    }
  }
  return page;
}
