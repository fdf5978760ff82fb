import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../base/errors.js";

/** The engine's latest answer, or its complaint. It is asked again whenever `question` changes. */
export function useAnswer<T>(question: string, ask: () => Promise<T>): { value?: T; problem?: string } {
  const [answer, setAnswer] = useState<{ value?: T; problem?: string }>({});
  useEffect(() => {
    let current = true;
    ask().then(
      (value) => current && setAnswer({ value }),
      (error) => current && setAnswer({ problem: messageOf(error) }),
    );
    return () => {
      current = false;
    };
  }, [question]);
  return answer;
}
