// An official server that speaks both generations of the protocol.
import { requirePackage } from './support.js';

const { McpServer, fromJsonSchema, inputRequired } = requirePackage('@modelcontextprotocol/server');
const { serveStdio } = requirePackage('@modelcontextprotocol/server/stdio');

const said = (text) => ({ content: [{ type: 'text', text }] });

serveStdio(() => {
    const server = new McpServer({ name: 'modern', version: '1' });
    const inputSchema = fromJsonSchema({ type: 'object', properties: { text: { type: 'string' } }, required: ['text'] });
    server.registerTool('echo', { inputSchema }, ({ text }) => said(text));
    server.registerTool('deploy', {}, () => said('deployed'));
    server.registerTool('confirm', {}, (context) => {
        if (context.mcpReq.inputResponses) return said('confirmed');
        const sure = inputRequired.elicit({ message: 'Sure?', requestedSchema: { type: 'object', properties: {} } });
        return inputRequired({ inputRequests: { sure } });
    });
    server.registerResource('notes', 'notes://all', {}, (uri) => ({ contents: [{ uri: uri.href, text: 'Notes' }] }));
    return server;
});
