import type { Translation } from '../../base/message.ts';
import { ACCOUNT_MESSAGES } from './messages/accounts.ts';
import { APPROVAL_MESSAGES } from './messages/approvals.ts';
import { ARTICLE_MESSAGES } from './messages/articles.ts';
import { AUTHOR_MESSAGES } from './messages/authors.ts';
import { BATCH_MESSAGES } from './messages/batches.ts';
import { EDIT_MESSAGES } from './messages/edits.ts';
import { FIX_MESSAGES } from './messages/fixes.ts';
import { GATEWAY_MESSAGES } from './messages/gateway.ts';
import { GENERAL_MESSAGES } from './messages/general.ts';
import { IMAGE_MESSAGES } from './messages/images.ts';
import { LINK_MESSAGES } from './messages/links.ts';
import { LOOK_MESSAGES } from './messages/look.ts';
import { PUBLISHING_MESSAGES } from './messages/publishing.ts';
import { REDIRECT_MESSAGES } from './messages/redirects.ts';
import { SIGN_IN_MESSAGES } from './messages/sign-in.ts';
import { STYLE_MESSAGES } from './messages/style.ts';
import { VIEW_MESSAGES } from './messages/views.ts';

/** Each file translates the one of the same name in `base/messages/`. */
export const MESSAGES: Translation = {
  ...ACCOUNT_MESSAGES,
  ...APPROVAL_MESSAGES,
  ...ARTICLE_MESSAGES,
  ...AUTHOR_MESSAGES,
  ...BATCH_MESSAGES,
  ...EDIT_MESSAGES,
  ...FIX_MESSAGES,
  ...GATEWAY_MESSAGES,
  ...GENERAL_MESSAGES,
  ...IMAGE_MESSAGES,
  ...LINK_MESSAGES,
  ...LOOK_MESSAGES,
  ...PUBLISHING_MESSAGES,
  ...REDIRECT_MESSAGES,
  ...SIGN_IN_MESSAGES,
  ...STYLE_MESSAGES,
  ...VIEW_MESSAGES,
};
