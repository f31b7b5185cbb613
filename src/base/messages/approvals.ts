export const APPROVALS = {
  'request.missing': 'There is no approval {id}. An article names its latest one.',
  'request.not_pending': 'This request is already {state}, so nothing was done.',
  'request.too_many': 'One token may have {count} pending requests. Wait until a person has decided some.',
  'request.cannot_be_fixed': 'A request of this kind cannot be fixed.',
  'request.fix_not_sent': 'You have changed the text. Use the button under your fix, or undo it first.',
  'state.approved': 'approved',
  'state.rejected': 'rejected',
  'state.superseded': 'superseded',
  'state.expired': 'expired',
} as const;
