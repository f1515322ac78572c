// A workspace, and the proxy as a client starts it. JOBGATE names the program under test.
import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

// The newer packages ask for Node.js 20. This is all that they miss here in Debian 12's Node.js 18.
if (!Array.prototype.toReversed) {
    Object.defineProperty(Array.prototype, 'toReversed', { value() { return [...this].reverse(); } });
}

// The packages are installed in the build folder, which MCP_PACKAGES names.
export const requirePackage = createRequire(join(process.env.MCP_PACKAGES, 'package.json'));
export const token = ['gh', 'p_', 'x7Kq2mVb9Lr4Tz8Wc1Nd', '6Hs3Jf5Yg0PaUeQi'].join('');

export const helperServer = (name) => [process.execPath, fileURLToPath(new URL(name, import.meta.url))];

export class Workspace {
    constructor(changes = {}) {
        this.folder = realpathSync(mkdtempSync(join(tmpdir(), 'jobgate-')));
        this.root = join(this.folder, 'work');
        this.env = { ...process.env, HOME: this.folder, XDG_STATE_HOME: join(this.folder, 'state') };
        const tools = ['read_file', 'list_dir', 'search_files', 'write_file', 'echo', 'act', 'confirm'];
        this.write('jobgate.yaml', `allowed_tools: [${tools}]\n`);
        this.write('src/page.py', 'def page():\n    return 1\n');
        this.write('src/pricing.py', 'MARGIN = 0.4\n');
        this.write('local_drafts/notes.md', 'Notes\n');
        this.write('.env', 'MODE=live\n');
        this.write('cards/job.json', JSON.stringify({
            goal: 'Fix paging', data_class: 'public_repo', side_effect: 'local_write', files: ['src/page.py'],
            host_class: 'free_inference', allowed_tools: tools, output_sink: 'local_drafts/', sla: 'none',
            human_merge: 'required', max_wall_clock_s: 600, max_tool_calls: 100,
            assumption_policy: 'refuse_if_unspecified', ...changes,
        }));
    }

    write(path, text) {
        mkdirSync(dirname(join(this.root, path)), { recursive: true });
        writeFileSync(join(this.root, path), text);
    }

    read(path) {
        return readFileSync(join(this.root, path), 'utf8');
    }

    get filesystemServer() {
        return [process.execPath, requirePackage.resolve('@modelcontextprotocol/server-filesystem/dist/index.js'), this.root];
    }

    /// Options for a client's transport.
    launch([command, ...args]) {
        return { command, args, cwd: this.root, env: this.env, stderr: 'ignore' };
    }

    guarded(server) {
        return [process.env.JOBGATE, 'guard', 'proxy', '--card', 'cards/job.json', '--', ...server];
    }

    jobgate(...args) {
        return execFileSync(process.env.JOBGATE, args, { cwd: this.root, env: this.env, encoding: 'utf8' });
    }

    get run() {
        return JSON.parse(this.jobgate('guard', 'status', 'cards/job.json', '--format', 'json')).runs[0];
    }

    remove() {
        rmSync(this.folder, { recursive: true });
    }
}

/// Speaks to a program line by line, for what no well-made client would send.
export class Wire {
    constructor(workspace, [command, ...args]) {
        this.process = spawn(command, args, { cwd: workspace.root, env: workspace.env });
        this.errors = '';
        this.process.stderr.on('data', (text) => (this.errors += text));
        this.process.stdin.on('error', () => {});
        this.exited = new Promise((resolve) => this.process.on('close', resolve));
        this.lines = createInterface({ input: this.process.stdout })[Symbol.asyncIterator]();
        this.lastId = 0;
    }

    send(message) {
        this.process.stdin.write((typeof message === 'string' ? message : JSON.stringify({ jsonrpc: '2.0', ...message })) + '\n');
    }

    async next() {
        return JSON.parse((await this.lines.next()).value);
    }

    request(method, params) {
        this.send({ id: ++this.lastId, method, params });
        return this.next();
    }

    call(name, args) {
        return this.request('tools/call', { name, arguments: args });
    }

    close() {
        this.process.stdin.end();
        return this.exited;
    }
}

/// Runs `use` with a new workspace and a function that registers clean-up; both are done with afterwards.
export async function withWorkspace(changes, use) {
    const workspace = new Workspace(changes);
    const endings = [];
    try {
        await use(workspace, (ending) => endings.push(ending));
    } finally {
        await Promise.all(endings.map((ending) => ending()));
        workspace.remove();
    }
}
