import { ACCOUNT_PHRASES } from './phrases/account.ts';
import { ARTICLE_PHRASES } from './phrases/article.ts';
import { AUDIT_PHRASES } from './phrases/audit.ts';
import { AUTHOR_PHRASES } from './phrases/author.ts';
import { BATCH_PHRASES } from './phrases/batch.ts';
import { COMMENT_PHRASES } from './phrases/comment.ts';
import { CORRECTION_PHRASES } from './phrases/correction.ts';
import { DEMO_PHRASES } from './phrases/demo.ts';
import { ENDPOINT_PHRASES } from './phrases/endpoint.ts';
import { FIX_PHRASES } from './phrases/fix.ts';
import { FORM_PHRASES } from './phrases/form.ts';
import { GATEWAY_PHRASES } from './phrases/gateway.ts';
import { GENERAL_PHRASES } from './phrases/general.ts';
import { LINK_PHRASES } from './phrases/link.ts';
import { LOOK_PHRASES } from './phrases/look.ts';
import { REDIRECT_PHRASES } from './phrases/redirect.ts';
import { REVIEW_PHRASES } from './phrases/review.ts';
import { ROUTE_PHRASES } from './phrases/route.ts';
import { SETTINGS_PHRASES } from './phrases/settings.ts';
import { SIGN_IN_PHRASES } from './phrases/sign-in.ts';
import { STYLE_PHRASES } from './phrases/style.ts';
import { VIEW_PHRASES } from './phrases/view.ts';

/** The Japanese of the admin site, by its English. */
export const PHRASES = {
  ...ACCOUNT_PHRASES,
  ...ARTICLE_PHRASES,
  ...AUDIT_PHRASES,
  ...AUTHOR_PHRASES,
  ...BATCH_PHRASES,
  ...COMMENT_PHRASES,
  ...CORRECTION_PHRASES,
  ...DEMO_PHRASES,
  ...ENDPOINT_PHRASES,
  ...FIX_PHRASES,
  ...FORM_PHRASES,
  ...GATEWAY_PHRASES,
  ...GENERAL_PHRASES,
  ...LINK_PHRASES,
  ...LOOK_PHRASES,
  ...REDIRECT_PHRASES,
  ...REVIEW_PHRASES,
  ...ROUTE_PHRASES,
  ...SETTINGS_PHRASES,
  ...SIGN_IN_PHRASES,
  ...STYLE_PHRASES,
  ...VIEW_PHRASES,
};
