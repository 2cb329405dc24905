import { computed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { translate } from "../i18n";
import { pendingCallCount } from "../service/client";

const MESSAGE_DELAY_SECONDS = 2;

const isWaiting = computed(() => pendingCallCount.value > 0);

/** Shows a moving bar while a call has no response, and the elapsed time if that lasts. */
export function WaitingIndicator() {
  const [elapsedSeconds, setElapsedSeconds] = useState(0);
  useEffect(() => {
    setElapsedSeconds(0);
    if (!isWaiting.value) return;
    const timer = setInterval(() => setElapsedSeconds((seconds) => seconds + 1), 1000);
    return () => clearInterval(timer);
  }, [isWaiting.value]);
  return (
    <div class="waiting" data-active={isWaiting.value} aria-live="polite">
      {isWaiting.value && elapsedSeconds >= MESSAGE_DELAY_SECONDS && (
        <p>
          {translate("waiting_for_server")}{" "}
          <span aria-hidden="true">{translate("second_count", { count: elapsedSeconds })}</span>
        </p>
      )}
    </div>
  );
}
