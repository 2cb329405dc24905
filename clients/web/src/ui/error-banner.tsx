import { translate } from "../i18n";
import { clearRpcError, type RpcError, retryFailedTasks, rpcError } from "../service/rpc-error";
import { accessToken, parseAccessToken, setAccessToken } from "../storage/access-token";
import { exportBackup } from "../storage/backup";
import { storageError } from "../storage/persistence";
import { Button, IconButton } from "./buttons";

/** Asks for the access token or a link that contains it, and then retries the failed tasks. */
function TokenForm() {
  const submitToken = (form: HTMLFormElement) => {
    const token = parseAccessToken(String(new FormData(form).get("token")).trim());
    if (token) setAccessToken(token);
    retryFailedTasks();
  };
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        submitToken(event.currentTarget);
      }}
    >
      <input
        name="token"
        type="password"
        aria-label={translate("access_token")}
        placeholder={translate("link_or_token")}
        autocomplete="off"
        required
      />
      <button type="submit" class="button primary">
        {translate("connect")}
      </button>
    </form>
  );
}

/** Shows the control that resolves an error of `kind`. */
function ErrorAction({ kind }: { kind: RpcError["kind"] }) {
  if (kind === "unauthenticated") return <TokenForm />;
  if (kind === "rejected")
    return <IconButton icon="close" label={translate("close")} onClick={clearRpcError} />;
  return (
    <Button variant="primary" onClick={retryFailedTasks}>
      {translate("retry")}
    </Button>
  );
}

/** Returns the localized text of `error`. */
function describeError({ kind, message }: RpcError): string {
  if (kind === "rejected") return message;
  if (kind !== "unauthenticated") return translate(`error.${kind}`);
  // In WebKit a scanned link opens in the browser, whose storage the installed app cannot read.
  if (navigator.standalone) return translate("error.token_required_in_app");
  return accessToken.value ? translate("error.token_revoked") : translate("error.unauthenticated");
}

/** Shows the current RPC error or, if there is none, the current storage error. */
export function ErrorBanner() {
  const error = rpcError.value;
  if (error)
    return (
      <div class="banner" role="alert">
        <p>{describeError(error)}</p>
        <ErrorAction kind={error.kind} />
      </div>
    );
  if (!storageError.value) return null;
  const clearStorageError = () => {
    storageError.value = undefined;
  };
  return (
    <div class="banner" role="alert">
      <p>{translate(`storage_error.${storageError.value}`)}</p>
      <Button onClick={exportBackup}>{translate("export_backup")}</Button>
      <IconButton icon="close" label={translate("close")} onClick={clearStorageError} />
    </div>
  );
}
