import { expect, test } from 'vitest';
import { PASS_ALL, startGateway } from '../support/gateway.ts';
import { startFixtureServer } from './fixture-server.ts';
import { proxyWithToken } from './proxy.ts';
import { runSuite } from './suite.ts';

const IN_EVERY_REVISION = [
  'tools-list',
  'tools-call-simple-text',
  'tools-call-image',
  'tools-call-audio',
  'tools-call-embedded-resource',
  'tools-call-mixed-content',
  'tools-call-error',
  'tools-call-with-progress',
];
const BEFORE_2026 = [
  'server-initialize',
  'ping',
  'tools-call-with-logging',
  'tools-call-sampling',
  'tools-call-elicitation',
];
const SINCE_2025_11 = ['json-schema-2020-12', 'server-sse-multiple-streams', 'dns-rebinding-protection'];
const TASKS = [
  'tasks-capability-negotiation',
  'tasks-lifecycle',
  'tasks-wire-fields',
  'tasks-request-state-removal',
  'tasks-request-headers',
  'tasks-dispatch-and-envelope',
];

const ALL_OF = ['--suite', 'all', '--spec-version'];
const REVISIONS = {
  '2025-06-18': { flags: ALL_OF, scenarios: [...IN_EVERY_REVISION, ...BEFORE_2026] },
  '2025-11-25': {
    flags: ALL_OF,
    scenarios: [
      ...IN_EVERY_REVISION,
      ...BEFORE_2026,
      ...SINCE_2025_11,
      'elicitation-sep1034-defaults',
      'elicitation-sep1330-enums',
    ],
  },
  '2026-07-28': {
    // Unlike the other flags, this one takes in the extensions.
    flags: ['--requirements'],
    scenarios: [
      ...IN_EVERY_REVISION,
      ...SINCE_2025_11,
      ...TASKS,
      'server-stateless',
      'http-header-validation',
      'caching',
    ],
  },
};

const NO_SAMPLING = "The gateway declines a server's sampling, whatever the app declares.";
const NO_ELICITATION = "The gateway declines a server's elicitation.";
const TOOLS_ONLY = 'The gateway offers tools only, and the suite asks for this list all the same.';
/** The checks that must fail, by scenario. */
const EXCUSED = {
  'tools-call-with-logging': { 'tools-call-with-logging': "The gateway passes on no server's log notifications." },
  'tools-call-sampling': { 'tools-call-sampling': NO_SAMPLING },
  'tools-call-elicitation': { 'tools-call-elicitation': NO_ELICITATION },
  'elicitation-sep1034-defaults': { 'elicitation-sep1034-general': NO_ELICITATION },
  'elicitation-sep1330-enums': { 'elicitation-sep1330-general': NO_ELICITATION },
  'server-stateless': {
    'sep-2575-server-rejects-undeclared-capability': NO_SAMPLING,
    'sep-2575-missing-capability-http-400': NO_SAMPLING,
  },
  caching: {
    'sep-2549-prompts-list-caching-hints': TOOLS_ONLY,
    'sep-2549-resources-list-caching-hints': TOOLS_ONLY,
    'sep-2549-resources-templates-list-caching-hints': TOOLS_ONLY,
  },
};

const PREFIX = 'fixture__';
const OWN_TOOLS = ['get_approval', 'list_approvals', 'reply_to_comment'];
const TASK_TOOLS = ['slow_compute', 'failing_job', 'confirm_delete', 'protocol_error_job'];
/** The suite cancels the tasks that it asks to run this long, so those are left waiting. */
const CANCELLED_SECONDS = 60;

function messageIn(text) {
  try {
    return JSON.parse(text.replace(/^data: /, ''));
  } catch {
    return undefined;
  }
}

/** Edits the header apart from the body, so that a wrong one stays wrong, and keeps the spaces around it. */
function withPrefix({ headers, body }) {
  const message = messageIn(body);
  if (message?.method !== 'tools/call' || OWN_TOOLS.includes(message.params.name)) return { headers, body };
  const edit = ([name, value]) => [name, /^mcp-name$/i.test(name) ? PREFIX + value : value];
  const params = { ...message.params, name: PREFIX + message.params.name };
  return { headers: headers.map(edit), body: JSON.stringify({ ...message, params }) };
}

async function startBehindProxy() {
  const { url, called } = await startFixtureServer();
  const rules = [...TASK_TOOLS.map((tool) => ({ tool, action: 'hold' })), ...PASS_ALL];
  const { origin, chief } = await startGateway({ fixture: { url, rules } });
  let lastSeconds = 0;
  const edits = {
    editRequest(request) {
      lastSeconds = messageIn(request.body)?.params?.arguments?.seconds;
      return withPrefix(request);
    },
    async editLine(line) {
      const { resultType, taskId, tools } = messageIn(line)?.result ?? {};
      if (resultType === 'task' && lastSeconds !== CANCELLED_SECONDS) {
        await chief.approve({ approval_id: taskId });
        // Or the suite would wait for the interval that is meant for people.
        await chief.read({ approval_id: taskId }, 50);
      }
      return tools ? line.replaceAll(`"name":"${PREFIX}`, '"name":"') : line;
    },
  };
  return { called, url: await proxyWithToken({ endpoint: `${origin}/api/gateway`, token: chief.token }, edits) };
}

test.each(Object.keys(REVISIONS))('the official scenarios pass through the gateway in %s', async (revision) => {
  const { flags, scenarios } = REVISIONS[revision];
  const { url, called } = await startBehindProxy();
  // One run for them all, since the suite is slow to start. It also runs those for prompts and resources.
  const { checks, stdout, stderr } = await runSuite(['server', '--url', url, ...flags, revision]);
  const ran = [...new Set(checks.map(({ scenario }) => scenario))];
  expect(ran, stdout + stderr).toEqual(expect.arrayContaining(scenarios));
  expect(ran.filter((name) => name.startsWith('tools-') && !scenarios.includes(name))).toEqual([]);

  for (const scenario of scenarios) {
    const own = checks.filter((check) => check.scenario === scenario);
    const failed = own.filter(({ status }) => status === 'FAILURE' || status === 'WARNING');
    const reasons = [scenario, ...failed.map(({ id, errorMessage }) => `${id}: ${errorMessage}`)].join('\n');
    expect
      .soft(failed.map(({ id }) => id).toSorted(), reasons)
      .toEqual(Object.keys(EXCUSED[scenario] ?? {}).toSorted());
    expect
      .soft(
        own.map(({ status }) => status),
        scenario,
      )
      .toContain('SUCCESS');
  }
  // Their scenarios would also pass on an error of the gateway's own.
  expect([...called]).toEqual(expect.arrayContaining(['test_simple_text', 'test_error_handling']));
  const { details } = checks.find(({ id }) => id === 'tools-call-simple-text');
  expect(details.result.content).toEqual([{ type: 'text', text: 'Simple.' }]);
});
