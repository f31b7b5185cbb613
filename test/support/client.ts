// The client in the test's own process, with no host around it.
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { readConfigFile } from '../../src/client/config/file.ts';
import { listServers, resolveServers } from '../../src/client/config/server-list.ts';
import { Connection } from '../../src/client/connection.ts';
import { workplace } from './host.ts';

/** What an application gives the client, all in memory. */
export function inMemory() {
  const [tokens, registrations, eras, events] = [new Map(), new Map(), new Map(), []];
  const store = {
    getTokens: async (resource) => tokens.get(resource),
    saveTokens: async (resource, issued) => void tokens.set(resource, issued),
    deleteTokens: async (resource) => void tokens.delete(resource),
    getRegistration: async (issuer) => registrations.get(issuer),
    saveRegistration: async (issuer, client) => void registrations.set(issuer, client),
    deleteRegistration: async (issuer) => void registrations.delete(issuer),
    bindConfiguredClient: async (_resource, _clientId, issuer) => issuer,
  };
  const eraStore = {
    getLegacyUntil: async (fingerprint) => eras.get(fingerprint),
    saveLegacyUntil: async (fingerprint, time) => void eras.set(fingerprint, time),
  };
  const listenForRedirect = async () => ({
    redirectUrl: 'https://gateway.example/callback',
    state: 'unguessable',
    close() {},
  });
  return { oauth: { store, listenForRedirect }, eraStore, events, emit: (event) => events.push(event) };
}

export async function configOf(entry) {
  const place = workplace();
  place.write('servers.json', { mcpServers: { shop: entry } });
  const file = readConfigFile(join(place.cwd, 'servers.json'));
  const [{ config }] = await resolveServers(listServers(file, { maySetTrust: false }));
  return config;
}

/** The same options, with a person who signs in wherever they are sent. `pages` are the addresses. */
export function withBrowser(options, visit = (page) => fetch(page, { redirect: 'manual' })) {
  const pages = [];
  let listener = {};
  async function listenForRedirect() {
    listener = await options.oauth.listenForRedirect();
    return listener;
  }
  async function openSignInPage(page) {
    pages.push(page);
    const { headers } = await visit(page);
    listener.query = Promise.resolve(new URL(headers.get('location')).searchParams);
    return true;
  }
  return { ...options, pages, oauth: { ...options.oauth, listenForRedirect, openSignInPage } };
}

export function connectionTo(config, options = inMemory()) {
  const connection = new Connection(config, options);
  onTestFinished(() => connection.session.close());
  return connection;
}

export async function callNamed(connection, name, options) {
  const tool = (await connection.list('tools')).find((listed) => listed.name === name);
  return connection.callTool(tool, {}, options);
}
