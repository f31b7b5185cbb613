import { join } from 'node:path';
import { openExportFile } from '../../../../src/blog/transfer/export-files/open.ts';
import { folderWith } from '../../../support/files.ts';

export async function readExport(content, { name = 'export', ...options } = {}) {
  const blog = await openExportFile(join(folderWith({ [name]: content }), name), { timeZone: 'UTC', ...options });
  const entries = [];
  for await (const entry of blog.entries()) entries.push(entry);
  return { ...blog, entries };
}

export function entry(fields = {}, body = '<p>Text</p>', rest = '') {
  const head = {
    AUTHOR: 'hana',
    TITLE: 'Title',
    BASENAME: '2024/01/02/030405',
    STATUS: 'Publish',
    'CONVERT BREAKS': '0',
    DATE: '01/02/2024 03:04:05',
    ...fields,
  };
  const lines = Object.entries(head).flatMap(([key, values]) => [values].flat().map((value) => `${key}: ${value}\n`));
  return `${lines.join('')}-----\nBODY:\n${body}\n-----\n${rest}--------\n`;
}

export function item(fields = {}, rest = '') {
  const all = {
    title: 'Title',
    'content:encoded': 'Text',
    'wp:post_id': 1,
    'wp:post_date_gmt': '2024-01-02 03:04:05',
    'wp:status': 'publish',
    'wp:post_type': 'post',
    ...fields,
  };
  const elements = Object.entries(all).map(([name, value]) => `<${name}><![CDATA[${value}]]></${name}>\n`);
  return `<item>\n${elements.join('')}${rest}</item>\n`;
}

export function wxr(...items) {
  return `<?xml version="1.0" encoding="UTF-8" ?>
<rss version="2.0" xmlns:wp="http://wordpress.org/export/1.2/"><channel>
<wp:base_blog_url>https://old.example/blog</wp:base_blog_url>
<wp:author><wp:author_login>hana</wp:author_login><wp:author_display_name>山田 花</wp:author_display_name></wp:author>
${items.join('')}</channel></rss>
`;
}
