import { ACCOUNTS } from './accounts.ts';
import { APPROVALS } from './approvals.ts';
import { ARTICLES } from './articles.ts';
import { AUTHORS } from './authors.ts';
import { BATCHES } from './batches.ts';
import { EDITS } from './edits.ts';
import { FIXES } from './fixes.ts';
import { GATEWAY } from './gateway.ts';
import { GENERAL } from './general.ts';
import { IMAGES } from './images.ts';
import { LINKS } from './links.ts';
import { LOOK } from './look.ts';
import { PUBLISHING } from './publishing.ts';
import { REDIRECTS } from './redirects.ts';
import { SIGN_IN } from './sign-in.ts';
import { STYLE } from './style.ts';
import { VIEWS } from './views.ts';

/** Every refusal and warning, by its key. `{name}` stands for an argument. */
export const ENGLISH = {
  ...GENERAL,
  ...SIGN_IN,
  ...ACCOUNTS,
  ...APPROVALS,
  ...ARTICLES,
  ...PUBLISHING,
  ...REDIRECTS,
  ...IMAGES,
  ...LOOK,
  ...LINKS,
  ...VIEWS,
  ...AUTHORS,
  ...STYLE,
  ...EDITS,
  ...FIXES,
  ...BATCHES,
  ...GATEWAY,
};
