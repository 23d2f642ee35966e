"""What differs between the course's own cluster and a shared one: the way there, and what a failure means."""

import ssl
from typing import Any

import yaml
from kubernetes import client, config
from urllib3.exceptions import SSLError

from dropless.cluster import Access, seat
from dropless.errors import BadInput, ClusterError


def settings(access: Access) -> Any:
    is_remote = access.seat or access.context
    # A retry would outlast its timeout.
    found = client.Configuration(retries=False, proxy=None if is_remote else "")
    found.no_proxy = f"{found.no_proxy or ''},127.0.0.1,localhost"
    found.connection_pool_maxsize = 256
    try:
        config.load_kube_config(str(access.kubeconfig), access.context, found, persist_config=False)
    except (config.ConfigException, yaml.YAMLError, OSError, TypeError) as error:
        cure = "Check --kubeconfig and --context; `kubectl config get-contexts` lists the contexts."
        raise BadInput(
            f"{access.kubeconfig}: {error}", cure if access.context else "Run `dropless up`."
        ) from None
    return found


def rest_client(settings: Any) -> Any:
    """It accepts the certificates that kubectl does. Python's strict check refuses an older EKS cluster's."""
    rest = client.ApiClient(settings).rest_client
    try:
        context = ssl.create_default_context(cafile=settings.ssl_ca_cert)
        if settings.cert_file:
            context.load_cert_chain(settings.cert_file, settings.key_file)
    except OSError as error:
        cause = f"The kubeconfig's certificates cannot be read: {error}."
        raise BadInput(
            cause, "Get a new kubeconfig. For the course's own cluster, run `dropless up`."
        ) from None
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    context.check_hostname = settings.verify_ssl
    rest.pool_manager.connection_pool_kw.update(
        ssl_context=context, ca_certs=None, cert_file=None, key_file=None
    )
    return rest


def failure(error: BaseException, access: Access, host: str, cure: str) -> ClusterError:
    if reason := _tls_failure(error):
        again = "Ask for a new kubeconfig." if access.seat or access.context else cure
        return ClusterError(
            f"The cluster at {host} answers, but {reason}.",
            f"Check this machine's date, and that no proxy takes over the connection. {again}",
        )
    if access.seat:
        return ClusterError(
            f"The class's cluster does not answer at {host}.",
            f"Check your network or VPN, then ask your instructor. {seat.LEAVE}",
        )
    if access.context:
        return ClusterError(
            f"The cluster {access.context} does not answer at {host}.",
            f"`kubectl --context {access.context} version` says why.",
        )
    return ClusterError("The course's cluster does not answer.", cure)


def _tls_failure(error: BaseException | None) -> str:
    """A connection that is only closed is none: that is how a stopped cluster looks behind a relay."""
    while error and not isinstance(error, ssl.SSLError):
        wrapped = error.args[0] if isinstance(error, SSLError) and error.args else None
        error = wrapped if isinstance(wrapped, BaseException) else error.__cause__ or error.__context__
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its TLS certificate is refused: {error.verify_message.rstrip('.')}"
    return f"TLS fails with {error.reason}" if type(error) is ssl.SSLError else ""


def cure(access: Access, status: int) -> str:
    if access.seat and status == 401:
        return f"Your kubeconfig has expired or was withdrawn. Ask your instructor for another. {seat.LEAVE}"
    if access.seat:
        return "A learner's rights end at their own namespaces and quota. Show this to your instructor."
    if access.context:
        return "Log in as a user who may make namespaces, roles and quotas: a cluster administrator."
    return "Run `dropless doctor`."
