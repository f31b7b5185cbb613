FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN install -d -o node -g node -m 700 /data && ln -s /app/dist/cli/main.js /usr/local/bin/ringi
USER node
# RINGI_HOME holds the gateway's sign-ins, which have to outlive the container.
ENV RINGI_DATA=/data RINGI_HOME=/data/home RINGI_HOST=0.0.0.0
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:3000/healthz').then((r) => process.exit(+!r.ok))"]
ENTRYPOINT ["ringi"]
CMD ["serve"]
