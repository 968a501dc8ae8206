# One image for each app, built from the root of the checkout:
#   docker build -f deploy/Dockerfile --build-arg APP=train-soap-gateway -t trimodal/train-soap-gateway:0.1.0 .
FROM node:24.16.0-slim AS build
WORKDIR /src
COPY .npmrc package.json package-lock.json ./
RUN npm ci --ignore-scripts --loglevel=error
COPY . .
ARG APP
RUN node tools/build/build.mjs "apps/${APP:?name the app with --build-arg APP=}"
RUN node deploy/stage-image.mjs "$APP" image

FROM node:24.16.0-slim
WORKDIR /app
COPY --from=build /src/image ./
ENV NODE_ENV=production
# Other containers cannot reach loopback. On this address, an app starts only with keys or auth.disabled.
ENV TRIMODAL_RAIL_HOST=0.0.0.0 TRIMODAL_ROAD_HOST=0.0.0.0 TRIMODAL_SEA_HOST=0.0.0.0 TRIMODAL_VIEWS_HOST=0.0.0.0
# A number, because Kubernetes cannot tell from a name that the user is not root.
USER 1000:1000
ENTRYPOINT ["node", "--max-semi-space-size=16", "--no-allocation-site-pretenuring", "main.js"]
