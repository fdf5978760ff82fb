import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../base/errors.js";
import type { Engine, EngineRequest } from "./engine.js";

/** `to` is the question that it answers. */
type EngineReply<T> = { to?: string; value?: T; problem?: string };

/** The engine's latest answer, or its complaint. It is asked again whenever `question` changes. */
export function useEngineQuery<T>(engine: Engine, question: string, request: EngineRequest<T>): EngineReply<T> {
  const [answer, setAnswer] = useState<EngineReply<T>>({});
  useEffect(() => {
    let current = true;
    engine.ask(request).then(
      (value) => current && setAnswer({ to: question, value }),
      (error) => current && setAnswer({ to: question, problem: messageOf(error) }),
    );
    return () => {
      current = false;
    };
  }, [question, engine]);
  return answer;
}
