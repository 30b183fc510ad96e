FROM node:22-bookworm-slim AS build
WORKDIR /src
COPY . .
RUN npm run build

FROM node:22-bookworm-slim
WORKDIR /opt/sancho
COPY --from=build /src/package.json ./
COPY --from=build /src/bin bin
COPY --from=build /src/dist dist
COPY --from=build /src/prisma/migrations prisma/migrations
COPY --from=build /src/packs packs
COPY --from=build /src/examples/tracker examples/tracker
COPY --from=build /src/node_modules/@electric-sql/pglite node_modules/@electric-sql/pglite
RUN chmod +x bin/sancho.cjs \
  && ln -s /opt/sancho/bin/sancho.cjs /usr/local/bin/sancho \
  && install -d -o node -g node -m 700 /data
USER node
ENV SANCHO_HOME=/data SANCHO_HOST=0.0.0.0 PORT=4747
VOLUME /data
EXPOSE 4747
ENTRYPOINT ["sancho"]
CMD ["serve"]
