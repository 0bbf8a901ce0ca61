import { Document } from '../../src/syntax/document.js';

export const documentOf = (path, text) => new Document(path, text, Buffer.from(text));

export const withBomAndCrlf = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
