// A form that is sent twice would make two articles, or be refused for what it has just done.
const RESEND_MS = 10_000;
let sentAt = -RESEND_MS;
export const isSending = () => performance.now() - sentAt < RESEND_MS;
addEventListener('submit', (event) => {
  if (isSending()) event.preventDefault();
  if (!event.defaultPrevented && event.target.method === 'post') sentAt = performance.now();
});
addEventListener('pageshow', ({ persisted }) => {
  if (persisted) sentAt = -RESEND_MS;
});
