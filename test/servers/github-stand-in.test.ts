import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { problem } from '../support/github.ts';
import { describeWith, programs } from '../support/needs.ts';
import { startIssues } from '../support/small-servers.ts';

// Ajv knows OpenAPI's `nullable` only beside a `type`.
const withNull = (_key, value) =>
  value?.nullable === true && !value.type ? { anyOf: [{ ...value, nullable: undefined }, { type: 'null' }] } : value;

/** With only the components that it refers to, since Ajv walks through all that it is given. */
function withAllThatItNeeds(schema, components) {
  const schemas = {};
  function addReferredTo(item) {
    for (const [, name] of JSON.stringify(item).matchAll(/"#\/components\/schemas\/([^"/]+)/g)) {
      if (name in schemas) continue;
      schemas[name] = components.schemas[name];
      addReferredTo(schemas[name]);
    }
  }
  addReferredTo(schema);
  return JSON.parse(JSON.stringify({ ...schema, components: { schemas } }), withNull);
}

describeWith('githubOpenApi', "against GitHub's OpenAPI description", () => {
  test("the server's requests and the stand-in's answers are valid", async () => {
    const { call, refusal, github } = await startIssues();
    github.addIssue({ title: 'a', isPull: true });
    await call('create_issue', { title: 'a', body: 'b', labels: ['bug'] });
    await call('add_comment', { number: 2, body: 'c' });
    await call('get_issue', { number: 2 });
    await call('search_issues', { query: 'a' });
    await call('search_issues', { labels: ['bug'], state: 'open' });
    await refusal('get_issue', { number: 9 });
    for (const answer of [
      problem(403, 'No'),
      problem(410, 'Gone'),
      problem(422, 'Bad', { errors: [{ code: 'invalid' }] }),
      problem(503, 'Down'),
    ]) {
      github.mishaps.push(() => answer);
      await refusal('create_issue', { title: 'a', body: '' });
    }
    await call('create_issue', { title: 'a', body: '' });

    const { paths, components } = JSON.parse(readFileSync(programs.githubOpenApi, 'utf8'));
    const follow = (item) =>
      item?.$ref
        ?.split('/')
        .slice(2)
        .reduce((inner, key) => inner[key], components) ?? item;
    const faults = (schema, value, coerceTypes = false) => {
      const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false, coerceTypes });
      return ajv.validate(withAllThatItNeeds(schema, components), value) ? [] : ajv.errors;
    };
    const jsonOf = (item) => follow(item).content['application/json'].schema;

    const operations = new Set();
    for (const { method, path, query, body, answer } of github.exchanges) {
      const operation =
        paths[path.replace('acme/shop', '{owner}/{repo}').replace(/\d+/, '{issue_number}')][method.toLowerCase()];
      const label = `${operation.operationId} ${answer.status}`;
      operations.add(operation.operationId);
      const parameters = operation.parameters.map(follow).filter((parameter) => parameter.in === 'query');
      const properties = Object.fromEntries(parameters.map(({ name, schema }) => [name, schema]));
      expect(faults({ properties, additionalProperties: false }, query, true), label).toEqual([]);
      if (body)
        expect(faults({ ...jsonOf(operation.requestBody), additionalProperties: false }, body), label).toEqual([]);
      expect(faults(jsonOf(operation.responses[answer.status]), answer.data), label).toEqual([]);
    }
    expect(operations.size).toBe(6);
    expect(faults({ $ref: '#/components/schemas/issue' }, { ...github.issues[0], number: '1' })).not.toEqual([]);
  });
});
