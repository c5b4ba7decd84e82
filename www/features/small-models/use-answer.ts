import type { default as SmallModelsService, Answer } from '../../engine/services/small-models.ts';
import type { Inquiry } from '../../state/query.ts';
import { reducedMotion } from '../../ui/appearance.ts';
import { useQuery } from '../../ui/use-query.ts';
import { useSmallModels } from './small-models.ts';

type Questions = Omit<SmallModelsService, 'sampleNetwork'>;

/** `done` also says that it answers the present question, and `isStale` that it is about other settings. */
export type Shown<Picture = unknown> = Answer<Picture> & { isStale: boolean };

/** The engine's latest answer. It is asked again when the arguments change, and until it is done. */
export function useAnswer<Name extends keyof Questions>(
  name: Name,
  ...args: Parameters<Questions[Name]>
): Shown<ReturnType<Questions[Name]>['picture']> | undefined {
  type Reply = Answer<ReturnType<Questions[Name]>['picture']> & { asked: string; recipe: string };
  const models = useSmallModels();
  const [asked, recipe] = [JSON.stringify(args), JSON.stringify(args[0])];
  const question: Inquiry<Reply> = async (overtaken, show) => {
    const ask = models.service[name] as (...given: unknown[]) => Promise<Reply>;
    for (;;) {
      const reply = { ...(await ask(...args)), asked, recipe };
      if (reply.done || overtaken.aborted) return reply;
      // With reduced motion, playing shows only the end of each long step.
      if (!reducedMotion.peek() || models.screen.playTo.value === 0) show(reply);
    }
  };
  const reply = useQuery(() => question, [asked], { onError: models.fail }).answer.value;
  if (!reply) return undefined;
  // While it plays, the picture is always a few updates behind the question, and its counter says so.
  const isStale = reply.recipe !== recipe || (reply.asked !== asked && models.screen.playTo.value === 0);
  return { ...reply, done: reply.done && reply.asked === asked, isStale };
}
