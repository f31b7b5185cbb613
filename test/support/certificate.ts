import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { join } from 'node:path';

/** Signs one for `name` with its own key, and leaves both in the folder under Certbot's file names. */
export function certificateFor(name, folder) {
  const [key, cert] = ['privkey.pem', 'fullchain.pem'].map((file) => join(folder, file));
  const request = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-subj', `/CN=${name}`];
  const altName = `subjectAltName=${isIP(name) ? 'IP' : 'DNS'}:${name}`;
  execFileSync('openssl', [...request, '-addext', altName, '-keyout', key, '-out', cert], { stdio: 'ignore' });
  return { key: readFileSync(key), cert: readFileSync(cert) };
}
