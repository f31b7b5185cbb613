export const REDIRECTS = {
  'redirect.bad_address': 'It is neither a path that starts with / nor a web address.',
  'redirect.too_long': 'It is longer than {limit} characters.',
  'redirect.own_page': 'A page of this blog answers at that address first.',
  'redirect.leads_to_article': 'It already leads to article {id}.',
  'redirect.leads_to_feed': 'It already leads to the feed.',
  'redirect.was_removed': 'A person has removed this redirect.',
  'redirect.not_live': 'Its article is not live.',
  'redirect.refused': "That address can't redirect. {reason}",
  'redirect.bad_target': '{text} is not the address of a live article or of the feed, nor the id of an article.',
} as const;
