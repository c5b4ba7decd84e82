import { computed } from '@preact/signals';
import { PAGE_SCOPE, paramsOf, setParams } from '../../state/link.ts';

export type Language = 'en' | 'zh-CN';

/** The link's language, or else the browser's. */
export const language = computed((): Language => {
  const wanted = paramsOf(PAGE_SCOPE).lang ?? navigator.language;
  return wanted.toLowerCase().startsWith('zh') ? 'zh-CN' : 'en';
});

export function chooseLanguage(lang: Language): void {
  setParams(PAGE_SCOPE, { lang });
}

/** Gives each phrase in the present language. The types make sure that neither language lacks one. */
export function defineText<Text extends object>(en: Text, zh: NoInfer<Text>): Readonly<Text> {
  return new Proxy(en, { get: (_, key) => (language.value === 'en' ? en : zh)[key as keyof Text] });
}
