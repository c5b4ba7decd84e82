import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { startService, type Service } from '../../engine/bridge.ts';
import { hasProblem } from '../../engine/problems.ts';
import type LandscapeService from '../../engine/services/landscape.ts';
import { compileModule } from '../../engine/wasm.ts';
import { report } from '../../state/notices.ts';
import { line, network, playTo } from './params.ts';

type Question = Exclude<keyof LandscapeService, 'sampleNetwork'>;

let started: Promise<Service<LandscapeService>> | undefined;
/** One question is in the worker at a time, so that those overtaken by a newer one are never asked. */
let lastQuestion: Promise<void> = Promise.resolve();

export function landscapeService(): Promise<Service<LandscapeService>> {
  return (started ??= compileModule('landscape').then((module) =>
    startService<typeof LandscapeService>('landscape', module),
  ));
}

/** The engine's latest answer. It is asked again when the arguments change, and until it is done. */
export function useAnswer<Name extends Question>(
  name: Name,
  ...args: Parameters<LandscapeService[Name]>
): ReturnType<LandscapeService[Name]> | undefined {
  type Reply = ReturnType<LandscapeService[Name]>;
  const [answer, setAnswer] = useState<Reply>();
  const question = JSON.stringify(args);
  const wanted = useRef<object>(null);
  useLayoutEffect(() => {
    const mine = (wanted.current = {});
    const ask = async (): Promise<void> => {
      const method = (await landscapeService())[name] as (...given: unknown[]) => Promise<Reply>;
      for (let done = false; !done && wanted.current === mine;) {
        const reply = await method(...args);
        setAnswer(reply);
        done = reply.done;
      }
    };
    lastQuestion = lastQuestion.then(ask).catch(recover);
    return () => void (wanted.current = null);
  }, [question]);
  return answer;
}

/** Text that only the engine can check gives way to the default, as any other bad value in a link does. */
export function recover(error: unknown): void {
  report(error);
  playTo.value = 0;
  const code = hasProblem(error) ? error.problem.code : '';
  if (code === 'bad-drawing') line.drawing.value = 'z';
  if (code === 'bad-weight') network.weights.value = '';
  if (code === 'worker-died' || code === 'download-failed') started = undefined;
}
