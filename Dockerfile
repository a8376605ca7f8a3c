FROM python:3.11-slim AS build
RUN python -m venv /opt/questhall
WORKDIR /source
COPY requirements/run.lock .
RUN /opt/questhall/bin/pip install --no-cache-dir --require-hashes -r run.lock
COPY . .
RUN /opt/questhall/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --system --uid 999 questhall && install -d -m 700 -o questhall /data
COPY --from=build /opt/questhall /opt/questhall
ENV PATH=/opt/questhall/bin:$PATH QUESTHALL_DATA_DIR=/data
USER questhall
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s --timeout=15s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["questhall", "serve", "--host", "0.0.0.0"]
