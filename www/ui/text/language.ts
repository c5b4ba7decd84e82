import { signal } from '@preact/signals';

export type Language = 'en' | 'zh-CN';

/** A window has only one, so it is shared; app/appearance.ts keeps it up to date. */
export const language = signal<Language>('en');

/** Gives each phrase in the present language. The types make sure that neither language lacks one. */
export function defineText<Text extends object>(en: Text, zh: NoInfer<Text>): Readonly<Text> {
  return new Proxy(en, { get: (_, key) => (language.value === 'en' ? en : zh)[key as keyof Text] });
}
