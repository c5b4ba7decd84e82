// A link's parameters belong to scopes: one for each screen, and one for the whole page.

export type Params = Readonly<Record<string, string>>;

/** Parameters of the whole page, which go with every screen. */
export const PAGE_SCOPE = 'page';
export const PAGE_PARAMS = ['lang', 'theme', 'present', 'hide', 'show'];

/** Watch and Inspect show the Train screen's run. */
export function scopeOf(screen: string): string {
  return screen === 'watch' || screen === 'inspect' ? 'train' : screen;
}

/** All the scopes that a screen shows, given its own parameters. Try it and Finding Z can borrow the Train screen's model. */
export function scopesOf(screen: string, { model }: Params): string[] {
  return (screen === 'play' || screen === 'z') && model === 'train' ? [screen, 'train'] : [scopeOf(screen)];
}
