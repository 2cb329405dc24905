FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir /source && rm -rf /source \
    && useradd --create-home --uid 10001 funjai \
    && install -d -o funjai -m 700 /data

USER 10001
# The cache is for the processor that builds the image. On another, the first start compiles again.
RUN funjai compile

ENV FUNJAI_HOST=0.0.0.0 FUNJAI_HTTP_PORT=8080 FUNJAI_KEY_FILE=/data/keys FUNJAI_GUESTS=1
VOLUME /data
EXPOSE 8080 50051
HEALTHCHECK --interval=10s --timeout=5s --start-period=90s \
    CMD ["python", "-c", "import os, urllib.request; urllib.request.urlopen(f'http://127.0.0.1:{os.environ[\"FUNJAI_HTTP_PORT\"]}/healthz')"]
ENTRYPOINT ["funjai"]
CMD ["serve"]
