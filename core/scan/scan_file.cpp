#include "scan/scanner.h"

namespace jobgate {

Result<FileScan, FileError> Scanner::scanFile(const std::string& path, const std::string& shownPath,
                                              const ChunkSink& sink) const
{
    const auto bytes = readFile(path, scanSizeLimit);
    if (!bytes)
        return bytes.error();
    if (bytes->find('\0') != std::string::npos)
        return FileError{FileError::Kind::Unreadable, "it is not text"};
    if (sink)
        sink(*bytes);
    FileScan scan{bytes->size(), scanText(*bytes)};
    for (Detection& detection : scan.detections)
        detection.place = {std::make_shared<Source>(shownPath, "", detection.position), {}};
    return scan;
}

} // namespace jobgate
