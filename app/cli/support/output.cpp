#include "cli/support/output.h"

#include "base/text.h"
#include "cli/support/masking_stream.h"
#include "report/output_file.h"
#include "system/files.h"

#include <fstream>

namespace jobgate::cli {

namespace {

/// A device, a pipe or an open descriptor, none of which can be replaced by a new file.
bool isStream(const std::filesystem::path& path)
{
    std::error_code error;
    return std::filesystem::is_other(path, error) || path == "/dev/stderr" || path.native().starts_with("/dev/fd/") ||
           path.native().starts_with("/proc/self/fd/");
}

void writeMasked(const WriteOutput& write, std::ostream& out, const Session& session)
{
    std::optional<MaskingStream> masking;
    write(session.scanner.known() ? masking.emplace(out, *session.scanner.known()) : out, {});
}

} // namespace

bool isStandardOutput(std::string_view name)
{
    return isOneOf(name, {"", "-", "/dev/stdout"});
}

Result<Done> sendOutput(const WriteOutput& write, const std::string& name, const CheckRequest& request,
                        const Session& session)
{
    if (isStandardOutput(name)) {
        write(session.out.text, session.out.style);
        session.out.text.flush();
        return Done{};
    }
    const std::filesystem::path path = session.currentFolder / name;
    if (isStream(path)) {
        std::ofstream stream(path, std::ios::binary | std::ios::app);
        writeMasked(write, stream, session);
        if (stream.close(); !stream)
            return Error{concat("cannot write ", printable(name), ": ", causeOf({errno, std::generic_category()}))};
        return Done{};
    }
    const auto isTarget = [&](const std::filesystem::path& input) {
        std::error_code error;
        return equivalent(session.currentFolder / input, path, error) && !is_directory(path, error);
    };
    if (isTarget(request.policyFile) || std::ranges::any_of(request.paths, isTarget))
        return Error{concat(printable(name), " is read by this command; write elsewhere")};
    std::ostringstream text;
    writeMasked(write, text, session);
    return saveOutput({path, name, std::move(text).str()}, nearestScope(request));
}

Scope nearestScope(const CheckRequest& request)
{
    for (const CheckRequest& asked : {request, CheckRequest{.currentFolder = request.currentFolder}}) {
        if (auto scope = scopeOf(asked))
            return std::move(*scope);
    }
    return {request.currentFolder};
}

} // namespace jobgate::cli
