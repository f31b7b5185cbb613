// Neither ships types.
declare module 'textlint-rule-preset-jtf-style/lib/*' {
  import type { TextlintKernelRule } from '@textlint/kernel';

  const rule: TextlintKernelRule['rule'];
  export default rule;
}

declare module 'textlint-rule-no-nfd' {
  import type { TextlintKernelRule } from '@textlint/kernel';

  const rule: TextlintKernelRule['rule'];
  export default rule;
}
