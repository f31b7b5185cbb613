// For `node --import`: the process's date starts at FAKE_NOW and runs on from there. Timers stay real.
const RealDate = Date;
const offset = RealDate.parse(process.env.FAKE_NOW) - RealDate.now();
const now = () => RealDate.now() + offset;

// A proxy and not a subclass, so that every date is still an instance of `Date`.
globalThis.Date = new Proxy(RealDate, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length ? args : [now()], newTarget),
  get: (target, key) => (key === 'now' ? now : target[key]),
});
