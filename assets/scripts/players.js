import { element } from './element.js';

// Until its button is pressed, a player is a card that has loaded nothing from its site.
const WORDS = {
  en: { load: (service) => `Load from ${service}`, notice: (host) => `Your browser will contact ${host}.` },
  ja: { load: (service) => `${service} から読み込む`, notice: (host) => `ブラウザーが ${host} に接続します。` },
};

/** Its own origin, which is never ours. It can open a tab, but can't lead this one away. */
const SANDBOX = 'allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox allow-presentation';

function frameFor(card) {
  const { player, service } = card.dataset;
  return element('iframe', {
    sandbox: SANDBOX,
    allow: 'autoplay; encrypted-media; fullscreen; picture-in-picture',
    // YouTube refuses to play without a referrer, and the page's own policy sends none.
    referrerPolicy: 'strict-origin',
    title: card.querySelector('strong')?.textContent ?? service,
    src: player,
  });
}

export function offerPlayers(root) {
  for (const card of root.querySelectorAll('.link-card[data-player]')) {
    const words = WORDS[card.closest('[lang]')?.lang] ?? WORDS.en;
    const button = element(
      'button',
      { type: 'button' },
      element('span', { className: 'player-label' }, words.load(card.dataset.service)),
      element('span', { className: 'player-notice' }, words.notice(new URL(card.dataset.player).host)),
    );
    const screen = element('span', { className: 'player-screen' }, ...card.querySelectorAll('img'), button);
    card.prepend(screen);
    button.addEventListener('click', () => {
      const frame = frameFor(card);
      screen.replaceChildren(frame);
      frame.focus();
    });
  }
}
