export const ARTICLES = {
  'article.missing': 'There is no article {id}. Look up its id in the list of articles.',
  'article.in_trash': 'Article {id} is in the trash. A person can restore it in the admin site.',
  'article.not_in_trash': 'This article is not in the trash.',
  'article.too_many_topics': 'An article may have at most {count} topics. Drop some.',
  'article.too_many_images': 'An article may show at most {count} images. Split it.',
  'article.bad_cover': 'The cover_image {url} is not the URL of an uploaded image. Upload it first.',
  'article.bad_slug':
    "The slug {slug} can't be used. Use lowercase ASCII letters, digits, - and _, and start with a letter or digit.",
  'revision.missing': 'Article {id} has no revision {number}. Its newest is {newest}.',
  'topic.comma': 'The topic {name} holds a comma. Give each topic apart.',
  'topic.only_dots': 'The topic {name} is only dots. Use a word.',
  'save.stale':
    'The current revision of article {id} is {newest}, not {number}. Nothing was saved. Read revision {newest}, and make your change on top of it.',
  'save.key_used':
    'This idempotency_key created article {id} with other content. Update that article, or use a new key.',
  'save.body_and_edits': 'Send either body or edits, not both.',
  'save.empty': 'Nothing to change. Send edits, or at least one field.',
  'save.unchanged': 'Nothing changed, so no revision was added.',
  'save.shrank':
    'The body went from {before} to {after} characters. If you sent only a part of it, revision {number} still has the whole text.',
  'body.too_slow': 'The body takes more than {seconds} s or 1 GB to read. Simplify it, or split it.',
  'body.too_many_elements': 'The body has more than {count} Markdown elements. Split it into several articles.',
  'body.nested_html': 'The HTML is nested more than {count} elements deep. Close the tags that were left open.',
  'body.nested_comments':
    'The comments in the body are nested in each other or in code. Write each as a plain <!-- … -->.',
  'body.unclosed_comment': 'A comment is never closed, so it hides the rest of the body. End it with -->.',
  'body.dead_anchor': 'The link {link} leads to no heading. An id is the heading in lower case, with - for spaces.',
  'body.html': 'HTML shows as text: {places}. Use Markdown for it, or put it in backticks if it is meant to be read.',
  'body.container':
    'A ::: line that opens no known block shows as text: {places}. Use :::message, :::note or :::details.',
  'body.language': 'Code in an unknown language is not coloured: {places}. Use a usual name such as ts or sh, or text.',
  'body.formula': 'A broken formula shows as its source: {places}. Fix it, or write a dollar sign as \\$.',
  'place.on_line': '{sample} on line {line}',
  'place.with_detail': '{place}: {detail}',
  'place.more': 'and {count} more',
  'site.bad_language': 'The language is one of {languages}.',
  'site.bad_time_zone': '{text} is not a time zone, such as Asia/Tokyo.',
  'backup.damaged': 'The database in the backup is damaged. Nothing was restored.',
  'backup.blog_not_empty':
    'This blog already has admins, articles or images. Restore into a new --data folder or an empty --database.',
} as const;
