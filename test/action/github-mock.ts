import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const BOT = { login: 'github-actions[bot]', type: 'Bot' };

/**
 * The part of GitHub's API that the Action uses, on loopback, with GitHub's limits.
 * `failWith(request)` gives a status to answer with in place of the real answer.
 */
export async function githubMock({ comments = [], user = BOT, failWith = (_request) => undefined } = {}) {
  const github = {
    url: '',
    requests: [],
    checkRuns: [],
    comments: comments.map((c, index) => ({ id: index + 1, ...c })),
  };

  const withOutput = (run, { annotations, summary }) => {
    if (annotations.length > 50 || summary.length > 65_535) return [422, { message: 'Validation Failed' }];
    run.annotations.push(...annotations);
    return [200, { id: run.id }];
  };
  const routes = {
    'POST /repos/octo/trips/check-runs': ({ body }) => {
      github.checkRuns.push({ ...body, id: 41, annotations: [] });
      return withOutput(github.checkRuns.at(-1), body.output);
    },
    'PATCH /repos/octo/trips/check-runs/41': ({ body }) => withOutput(github.checkRuns.at(-1), body.output),
    'GET /repos/octo/trips/issues/7/comments': ({ url }) => {
      const page = Number(url.searchParams.get('page') ?? 1);
      const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
      const link = `<${github.url}${url.pathname}?per_page=${size}&page=${page + 1}>; rel="next"`;
      const headers = page * size < github.comments.length ? { link } : {};
      return [200, github.comments.slice((page - 1) * size, page * size), headers];
    },
    'POST /repos/octo/trips/issues/7/comments': ({ body }) => {
      if (body.body.length > 65_536) return [422, { message: 'Body is too long' }];
      github.comments.push({ id: github.comments.length + 1, user, body: body.body });
      return [201, github.comments.at(-1)];
    },
    'PATCH /repos/octo/trips/issues/comments/(\\d+)': ({ body }, id) => [
      200,
      Object.assign(github.comments[id - 1], body),
    ],
    'GET /user': () => (user === BOT ? [403, { message: 'Resource not accessible by integration' }] : [200, user]),
  };

  function answer(request, authorization) {
    if (authorization !== 'token test-token') return [401, { message: 'Bad credentials' }];
    const status = failWith(request);
    if (status) return [status, { message: `Refused\n::error::with ${status}` }];
    for (const [route, handle] of Object.entries(routes)) {
      const match = new RegExp(`^${route}$`).exec(`${request.method} ${request.url.pathname}`);
      if (match) return handle(request, match[1]);
    }
    return [404, { message: 'Not Found' }];
  }

  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming;
    const request = {
      method,
      url: new URL(url, github.url),
      body: method === 'GET' ? undefined : await json(incoming),
    };
    github.requests.push(request);
    const [status, body, extraHeaders] = answer(request, headers.authorization);
    response.writeHead(status, { 'content-type': 'application/json', ...extraHeaders }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  github.url = `http://127.0.0.1:${server.address().port}`;
  return github;
}
