/** An admin at a browser, played over HTTP. */
export async function signIn(origin, credentials) {
  const post = async (url, fields, headers) => {
    const body = new URLSearchParams(fields);
    const response = await fetch(url, { method: 'POST', headers: { origin, ...headers }, body, redirect: 'manual' });
    if (response.status === 303) return response.headers;
    throw new Error(`${url} answered ${response.status}: ${(await response.text()).replace(/<[^>]+>/g, ' ')}`);
  };
  const cookies = (await post(`${origin}/admin/sign-in`, credentials)).getSetCookie();
  const cookie = cookies.map((line) => line.split(';')[0]).join('; ');
  const read = async (path) => (await fetch(origin + path, { headers: { cookie } })).text();
  const codeIn = (html) => /<code>([^<]+)/.exec(html)[1].replaceAll('&quot;', '"');
  return {
    read,
    approve: (reviewUrl) => post(`${reviewUrl}/approve`, {}, { cookie }),
    /** Makes a token, and gives the line that the page then offers for Claude Code. */
    async createToken(name, endpoint) {
      const [, form_key] = /name="form_key" value="([^"]+)"/.exec(await read('/admin/tokens'));
      const body = new URLSearchParams({ name, endpoint, scope: 'write', days: 1, form_key });
      const response = await fetch(`${origin}/admin/tokens`, { method: 'POST', headers: { origin, cookie }, body });
      return codeIn((await response.text()).split('For Claude Code')[1]);
    },
    async allow(url) {
      const answer = await post(url, { answer: 'allow', scope: 'write' }, { cookie });
      await fetch(answer.get('location'));
    },
    /** What the Connect page says to paste for this app. */
    async recipe(app) {
      return codeIn((await read('/admin/connect')).split(`<summary>${app}</summary>`)[1]);
    },
  };
}
