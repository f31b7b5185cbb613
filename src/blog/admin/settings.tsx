import { Hono } from 'hono';
import { listImageHosts, setImageHost } from '../core/people-only/image-hosts.ts';
import { page } from './layout.tsx';
import { Action, Row, Rows } from './parts.tsx';
import { readForm, type SignedIn, seeOther } from './request.ts';

export const settingsRoutes = new Hono<SignedIn>()
  .get('/', async (c) =>
    page(
      c,
      'Settings',
      <>
        <h1>Settings</h1>
        <h2>Image hosts</h2>
        <p class="quiet">
          An image on another host shows only if that host is listed here. The host learns who reads the article, and
          can change the picture after you approved it.
        </p>
        <form method="post" action="/admin/settings/image-hosts/allow" class="inline">
          <input name="host" aria-label="Host" placeholder="images.example.com" required />
          <button type="submit">Allow</button>
        </form>
        <Rows empty="No other host is allowed.">
          {(await listImageHosts(c.var.blog)).map((host) => (
            <Row
              end={
                <Action to="/admin/settings/image-hosts/remove" fields={[['host', host]]} look="danger">
                  Remove
                </Action>
              }
            >
              {host}
            </Row>
          ))}
        </Rows>
      </>,
    ),
  )
  .post('/image-hosts/:verb', async (c) => {
    await setImageHost(c.var.blog, c.var.person, (await readForm(c))('host'), c.req.param('verb') === 'allow');
    return seeOther(c, '/admin/settings');
  });
