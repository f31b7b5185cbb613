/** Runs one case, and puts its name before the message of a failure. */
export async function named(name, work) {
  try {
    return await work();
  } catch (error) {
    error.message = `${name} › ${error.message}`;
    throw error;
  }
}

/** Runs cases side by side and gives their results, or fails with all that failed. */
export async function together(name, cases) {
  const outcomes = await Promise.allSettled(
    Object.entries(cases).map(([title, work]) => named(`${name} › ${title}`, work)),
  );
  const errors = outcomes.filter(({ status }) => status === 'rejected').map(({ reason }) => reason);
  if (errors.length) throw new AggregateError(errors);
  return outcomes.map(({ value }) => value);
}
