# The build needs no network: `vendor` holds requirements.txt, installed for this platform beforehand.
ARG BASE=docker.io/library/python:3.15-slim
FROM ${BASE} AS app
COPY vendor /opt/course
# Base images carry no bytecode, and compiling it at every start would take longer than the start.
RUN python3 -m compileall -q /opt/course && python3 -c "import asyncio, ctypes, datetime, encodings.idna, http.server, json, runpy, shlex, urllib.request"
COPY bin /usr/local/bin
COPY demo /opt/course/demo
COPY traffic /opt/course/traffic
COPY logs /opt/course/logs
COPY peer.py /opt/course/
ENV PYTHONPATH=/opt/course PYTHONUNBUFFERED=1
RUN chmod 755 /usr/local/bin/demo-app /usr/local/bin/steer && python3 -m compileall -q /opt/course/demo /opt/course/traffic
USER 1000
CMD ["demo-app"]

# Asks to be stopped with another signal, as the nginx image does.
FROM app AS sigquit
STOPSIGNAL SIGQUIT

# Has no `sleep` program, like a distroless image.
FROM app AS bare
USER 0
RUN rm /usr/bin/sleep
USER 1000
