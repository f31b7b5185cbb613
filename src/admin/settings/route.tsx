import type { Admin } from '../../accounts/people/admins.ts';
import type { Step } from '../../approvals/routes/route.ts';
import { MAX_STEPS, namedIn } from '../../approvals/routes/typed-route.ts';
import { ROLES } from '../../audit/roles.ts';
import { Refusal } from '../../base/refusal.ts';
import { getRoute, setRoute } from '../../blog/publishing/route.ts';
import type { Html } from '../../web/document.tsx';
import { readFormData } from '../../web/form-body.ts';
import type { Phrase } from '../../web/language.ts';
import { t } from '../../web/language.ts';
import type { AdminContext } from '../layout/context.ts';
import { readForm } from '../layout/context.ts';
import { Submit } from '../layout/controls.tsx';
import { page } from '../layout/page.tsx';
import { Heading, Untrusted } from '../layout/parts.tsx';
import { typedValue, typedValues } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';

const PLACES = Array.from({ length: MAX_STEPS }, (_, index) => index);

const ROLE_CHOICES = { writer: 'Anyone', editor: 'An editor or an owner', owner: 'An owner' } satisfies Record<
  string,
  Phrase
>;

/** The style sheet shows the people only when they are chosen, and one unused step at a time. */
function StepFields({ index, step, people }: { index: number; step: Step | undefined; people: Admin[] }): Html {
  const stored = step ? ('role' in step ? step.role : 'people') : '';
  const chosen = typedValue(`step-${index}`) ?? stored;
  const ticked = typedValues(`people-${index}`) ?? (step ? namedIn(step, people).map(({ email }) => email) : []);
  const choices: [string, Phrase][] = [
    ['', 'No step'],
    ...ROLES.map((role): [string, Phrase] => [role, ROLE_CHOICES[role]]),
    ['people', 'One of these people'],
  ];
  return (
    <fieldset class="route-step">
      <legend>{t('Step {number}', { number: index + 1 })}</legend>
      <select name={`step-${index}`} aria-label={t('Who stamps step {number}', { number: index + 1 })}>
        {choices.map(([value, text]) => (
          <option value={value} selected={value === chosen}>
            {t(text)}
          </option>
        ))}
      </select>
      <div class="choices">
        {people.map(({ name, email, role }) => (
          <label>
            <input type="checkbox" name={`people-${index}`} value={email} checked={ticked.includes(email)} />
            <span>
              <Untrusted text={name} /> <small>{`${email} · ${t(role)}`}</small>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export async function showRoute(c: AdminContext): Promise<Response> {
  const { route, people } = await getRoute(c.var.blog, c.var.person);
  const enabled = people.filter(({ disabled_at }) => !disabled_at);
  const notRequester = typedValues('not_requester')?.length ?? route.notRequester;
  return page(
    c,
    t('Route'),
    <>
      <Heading>{t('Route')}</Heading>
      <p class="quiet">
        {t(
          'Nothing becomes public until each step has a stamp, in order, and each from a different person. Any one editor may take an article down.',
        )}
      </p>
      <form method="post" action="/admin/settings/route" class="stack narrow" autocomplete="off">
        {PLACES.map((index) => (
          <StepFields index={index} step={route.steps[index]} people={enabled} />
        ))}
        <div class="choices">
          <label>
            <input type="checkbox" name="not_requester" checked={!!notRequester} />
            {t('Nobody stamps what they or their app asked for')}
          </label>
        </div>
        <div class="actions">
          <Submit label="Save" />
          <small>{t('A change clears the stamps of the requests that are waiting.')}</small>
        </div>
      </form>
    </>,
  );
}

export async function saveRoute(c: AdminContext): Promise<Response> {
  const [field, form] = [await readForm(c), await readFormData(c)];
  const steps = PLACES.flatMap((index) => {
    const choice = field(`step-${index}`);
    if (choice !== 'people') return choice || [];
    const emails = form.getAll(`people-${index}`).join();
    if (!emails) throw new Refusal('route.no_people', { step: index + 1 });
    return emails;
  });
  await setRoute(c.var.blog, c.var.person, { steps, notRequester: !!field('not_requester') });
  return redirectWithNotice(c, '/admin/settings/route', 'saved');
}
