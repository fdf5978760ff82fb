import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../base/errors.js";
import type { Engine, EngineRequest } from "./engine.js";

/** Until the answer comes, `earlier` is the one to the last question. It is only for a drawing that would otherwise flicker. */
type EngineReply<T> = { value?: T; problem?: string; earlier?: T };

/** The engine's answer to `question`, or its complaint. It is asked again whenever that changes. */
export function useEngineQuery<T>(engine: Engine, question: string, request: EngineRequest<T>): EngineReply<T> {
  const [answer, setAnswer] = useState<EngineReply<T> & { to?: string }>({});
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
  return answer.to === question ? answer : { earlier: answer.value };
}
