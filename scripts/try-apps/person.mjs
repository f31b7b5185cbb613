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
  return {
    read,
    async allow(url) {
      const answer = await post(url, { answer: 'allow', scope: 'write' }, { cookie });
      await fetch(answer.get('location'));
    },
    /** What the Connect page says to paste for this app. */
    async recipe(app) {
      const card = (await read('/admin/connect')).split(`<summary>${app}</summary>`)[1];
      return /<code>([^<]+)/.exec(card)[1].replaceAll('&quot;', '"');
    },
  };
}
