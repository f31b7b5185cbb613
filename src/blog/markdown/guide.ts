export const GUIDE = `# Writing for this blog

Articles are CommonMark with tables and highlighted code. Write in the language that the user asks for.

## From draft to reader

1. create_article saves a draft. Readers never see a draft.
2. update_article adds a revision. For a small change send \`edits\`, not the whole body.
3. publish_article asks a person to publish one exact revision. Give the user its \`review_url\`.
4. A person approves or rejects it there; you cannot. get_approval tells you which, with the reviewer's note.

Finish editing before you ask: a newer revision supersedes a pending request. Edits to a published article also
need an approval before readers see them. Act on the \`warnings\` that create and update return.

## Fields

- title: plain text, shown as the page's heading. Do not repeat it in the body.
- slug: the URL's last part, in lowercase ASCII. Give a short English one when the title is not in English.
- summary: one or two plain sentences, shown in lists.
- topics: call list_topics first, and reuse the spellings that exist.
- cover_image: a \`url\` from upload_image.

## Text

Start headings at \`##\`. A blank line starts a paragraph, and a single line break shows as one, so do not wrap lines.

~~~markdown
## Heading

**Bold**, *italic*, ~~struck~~ and \`code\`. 太郎は**「こんにちは」**といった。

- A list
1. A numbered list

> A quotation

[A link](https://example.com/), <https://example.com/>, [another article](/articles/its-slug)
~~~

A bare URL stays text: put it in angle brackets. Links may be http, https, mailto, tel or relative.

## Code

Name the language after the fence.

~~~markdown
\`\`\`ts
const answer: number = 42;
\`\`\`
~~~

## Tables

~~~markdown
| Name | Size |
| --- | ---: |
| small | 1 |
~~~

## Images

Call upload_image with the alt text, and put the \`markdown\` that it returns into the body. For a file, leave out
\`data_base64\` and send the file to the \`upload_url\` within 15 minutes: \`curl -T photo.png UPLOAD_URL\`. If you cannot
run commands, give that URL to the user, who can open it in a browser. An article cannot be published while one of
its uploads is empty. An image on another host shows only if a person has allowed that host.

## Not supported

HTML, including comments, shows as text. So does front matter: use the fields.
`;
