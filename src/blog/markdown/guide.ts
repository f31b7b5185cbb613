export const GUIDE = `# Writing for this blog

Articles are CommonMark with what GitHub, Zenn and Qiita add to it. Write in the language that the user asks for.

## From draft to reader

1. create_article saves a draft. Readers never see a draft.
2. update_article adds a revision. For a small change send \`edits\`, not the whole body.
3. publish_article asks a person to publish one exact revision. Give the user its \`review_url\`.
4. A person approves or rejects it there; you cannot. get_approval tells you which, with the reviewer's note.

Finish editing before you ask: a newer revision supersedes a pending request. Edits to a published article also
need an approval before readers see them. Act on the \`warnings\` that create and update return.

To correct a published article, pass \`on: "live"\`, which leaves unfinished work unpublished and ends no request. To change a word
or a topic everywhere, use replace_text, and ask for all of it with one publish_articles.

## Fields

- title: plain text, shown as the page's heading. Do not repeat it in the body.
- slug: the URL's last part, in lowercase ASCII. Give a short English one when the title is not in English.
- summary: one or two plain sentences, shown in lists.
- topics: call list_topics first, and reuse the spellings that exist.
- cover_image: a \`url\` from upload_image.

## Text

Start headings at \`##\`; they make the table of contents. A blank line starts a paragraph, and a single line break shows
as one, so do not wrap lines.

~~~markdown
## Heading

### A heading with its own id {#own-id}

**Bold**, *italic*, ~~struck~~ and \`code\`. 太郎は**「こんにちは」**といった。A footnote.[^1] :tada:

- A list
- [x] A task that is done

1. A numbered list

> A quotation

[A link](https://example.com/), [a heading here](#heading), [the front page](/), and https://example.com/aを参照。

[^1]: Its text.
~~~

Link to another article as \`/articles/its-slug\`. A bare URL ends at the first character that is not ASCII.

## Link cards, videos and slides

A URL alone on a line is a card. In a list, a quotation or a box it stays a link, and so does \`<URL>\` anywhere.

~~~markdown
https://example.com/a-page

@[card](https://example.com/a-card-even-in-a-list)

https://www.youtube.com/watch?v=VIDEO_ID_11

@[speakerdeck](DATA_ID?slide=2)
~~~

YouTube, Speaker Deck, SlideShare and Docswell play in the page once the reader clicks. Give the page's URL, or Zenn's
\`@[youtube](ID)\`, \`@[speakerdeck](ID)\`, \`@[slideshare](KEY)\` or \`@[docswell](URL)\`. Other kinds, such as \`@[tweet](URL)\`, are cards.

Saving fetches nothing, so a new card shows only its address. A person can have its title and picture fetched, in the
editor or on the review page; you cannot. Later revisions keep them while the URL stays exactly the same. The URL of a talk
on Speaker Deck or SlideShare becomes a player only then.

## Boxes

~~~markdown
:::message
Worth noticing. \`:::message alert\` is for danger, and Qiita's \`:::note info\`, \`warn\` and \`alert\` work too.
:::

:::tip[A title]
Also \`info\`, \`warning\` and \`danger\`.
:::

> [!TIP]
> GitHub's alerts: NOTE, TIP, IMPORTANT, WARNING and CAUTION.

::::details Folded until it is opened
:::note
To nest boxes, give the outer one more colons.
:::
::::
~~~

## Code

Name the language, and after a colon the file. \`diff\` before the language marks the lines that start with + or -.

~~~markdown
\`\`\`ts:answer.ts
const answer: number = 42;
\`\`\`

\`\`\`diff js
-let a = 1;
+const a = 1;
\`\`\`
~~~

## Tables

~~~markdown
| Name | Size |
| --- | ---: |
| two<br>lines | 1 |
~~~

## Formulas and diagrams

Formulas are KaTeX. Write a dollar sign as \`\\$\` where it might start one. A \`math\` fence is the same as \`$$\`.
A macro from \`\\newcommand\` lasts to the end of the article.

~~~markdown
Within a line: $e^{i\\pi} = -1$

$$
\\sum_{k=1}^{n} k = \\frac{n(n+1)}{2}
$$

\`\`\`mermaid
flowchart LR
  下書き --> 承認 --> 公開
\`\`\`
~~~

## Images

Call upload_image with the alt text, and put the \`markdown\` that it returns into the body. For a file, leave out
\`data_base64\` and send the file to the \`upload_url\` within 15 minutes: \`curl -T photo.png UPLOAD_URL\`. If you cannot
run commands, give that URL to the user, who can open it in a browser. An article cannot be published while one of
its uploads is empty. An image on another host shows only if a person has allowed that host, or has had it copied in.

To set a size, add it after the URL: \`![alt](URL =400x)\` for a width in pixels, \`=50%x\`, or \`=x200\` for a height.
An italic line right under an image is its caption.

## Private notes

~~~markdown
<!-- A note for authors and reviewers. Readers never get it. -->
~~~

In code, a comment is code, and is shown. Nothing else is private: readers also get link titles, heading ids, unused footnotes,
and the whole source of diagrams and formulas.

## Not supported

HTML other than \`<br>\` shows as text. So does front matter: use the fields.
`;
