export const GATEWAY = {
  'server.missing': 'The gateway has no server {name}.',
  'server.changed_again':
    'The definitions are no longer as that page showed them, so nothing was accepted. Look at them again.',
  'server.no_account': 'A route names {emails}, for whom there is no account yet.',
  'server.route_problem': '{place}: {reason}',
  'call.server_changed': 'The server has been removed from the gateway’s file, or now leads somewhere else.',
  'call.definition_changed': 'The tool is no longer as it was when the call was held.',
  'call.rule_changed': 'The gateway’s rules no longer hold this call for approval.',
  'call.token_expired': 'The token that asked has expired.',
  'call.access_ended': 'The token that asked no longer works, or its person is disabled.',
  'call.stamps_ended': 'Its stamps no longer complete its route, since the route or someone’s role has changed.',
  'call.not_reached': 'The server could not be reached: {reason}',
  'call.too_late': 'The gateway was not running when it was due.',
  'call.no_answer': 'It was sent, and no answer came: {reason}',
  'call.interrupted': 'The gateway stopped while it was under way.',
  'call.restored': 'It comes from a backup, and may have run since that was made.',
  'call.server_error': 'The server answered with an error: {reason}',
  'call.result_too_large': 'Its result was over the limit of {size} MB, and was not kept.',
  'call.changed_at_server':
    'The server now offers this tool in another form, or not at all. While that is so, the call fails without being sent.',
  'call.server_failing': 'The server is failing at the moment: {reason}',
  'call.unchecked': 'The tool’s schema is faulty, so the arguments could not be checked against it.',
  'call.not_involved': 'Only the person who asked, or someone on its route, can try it again.',
  'call.not_retryable':
    'Only a call of which nothing was sent can be tried again, within a day of its approval. Nothing was done.',
  'server.nothing_chosen': 'Tick the changes that you accept.',
  'call.given_up': 'It was never sent, and a person has given it up.',
} as const;
