import { expect, test } from 'vitest';
import { READER } from '../../src/audit/actor.ts';
import { listAudit } from '../../src/audit/log.ts';

const FEATURES = import.meta.glob(
  [
    '../../src/{accounts,approvals,gateway}/**/*.ts',
    '../../src/blog/*/**/*.ts',
    '!**/{site,tools,transfer,markdown,worker}/**',
    // A program, which importing would run.
    '!**/svg/process.ts',
  ],
  { eager: true },
);

/** A use case takes one of the features' own handles first. Queries and steps take a bare store or a change. */
const TAKES_A_HANDLE = /^(async )?function\*? \w+\((blog|accounts|approvals|server|gateway)\b/;

const WITHOUT_AN_ACTOR = {
  'a secret names the actor': `acceptInvitation completeUpload emailAddedByLink finishSetup setUpBlog issueTokens
    revokeOwnToken readSharedImage readSharedPreview resetPassword`,
  'the provider names the actor': 'admitIdentity',
  'anyone may call it': 'registerClient',
  'it is a step of other use cases': 'cautionsAbout deleteUnusedRecords endToken reportEndedAccess',
  "it is a step of the gateway's": `compareWithPins currentOffer currentRoute endRestoredCalls loadPins logFinding
    noteFailure obstacleToSend queue readListing reconcilePending refresh report requireHeldCall runCall send survey withListing`,
  'it starts or stops a part': 'callKind openGateway runGatewayTimers announceRequests withApprovals withArticleKinds',
};
const exempt = Object.values(WITHOUT_AN_ACTOR).join(' ').split(/\s+/);

const functions = [...Object.values(FEATURES).flatMap(Object.values), listAudit].filter(
  (value) => value === listAudit || TAKES_A_HANDLE.test(String(value)),
);
const useCases = functions.filter(({ name }) => !exempt.includes(name));

/** With no database, so that a use case which touches one before it asks fails in another way. */
async function attempt(useCase, actor) {
  const result = useCase({}, actor, {}, {}, {}, {});
  await (result.next?.() ?? result);
}

const allowedFor = async (actor) => {
  const refusals = await Promise.all(useCases.map((useCase) => attempt(useCase, actor).catch((error) => error)));
  return useCases.flatMap(({ name }, index) => (refusals[index]?.kind === 'forbidden' ? [] : name)).sort();
};

const PUBLIC = `getLook getSite readAddresses readImageSizes readListed readRelated
  readAuthor readAuthors readAuthorsOf readIndex readLatest readLiveArticle readLiveRendering readPublicImage
  readRedirect readRedirectParameters readTopic readTopics search`;
const READING = `${PUBLIC} awaitDecision getApproval getArticle getArticleWithContent getOrigins getRevision listArticles
  listRejections listRevisions listTopics lookUpArticle suggestTopics
  readViews summarizeReviews describeSaved getFindings getGuide getStyle getOvertaken getPlan searchArticles getLaterRound getProgress getRounds listThreads placeComments
  awaitCall callTool collect findTool listTools requireOwnCall`;
const DRAFTING = `${READING} addImage ask askToDelete askToPublish askToPublishAll applyUpdate fixLive saveFix replaceText askToUnpublish createArticle replyToComment
  reserveImage updateArticle cancelCall holdCall repeatCall`;

test.each([
  ['a reader', READER, PUBLIC],
  ['a read token', { kind: 'agent', scope: 'read' }, READING],
  ['a write token', { kind: 'agent', scope: 'write' }, DRAFTING],
])('every use case refuses %s, but for those that are listed', async (_, actor, allowed) => {
  expect(await allowedFor(actor)).toEqual(allowed.split(/\s+/).sort());
});

test('the functions that take no actor all exist', () => {
  expect(functions.map(({ name }) => name)).toEqual(expect.arrayContaining(exempt));
});
