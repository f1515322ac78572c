#pragma once

#include "scan/detectors/detectors.h"
#include "scan/search.h"

// Readers for the cues that lead to a credential. Each takes the end of the match, and adds what it finds. Those that
// return a place have dealt with every cue of their kind before it.
namespace jobgate {

std::size_t readToken(Search& search, const Detector& detector, std::size_t at);
std::size_t readNamedSecret(Search& search, std::size_t at);
std::size_t readPrivateKey(Search& search, std::size_t at);
std::size_t readWebKey(Search& search, std::size_t at);
void readOracleLogin(Search& search, std::size_t at);
void readUrlPassword(Search& search, std::size_t at);
void readDataSource(Search& search, std::size_t at);
void readPasswordFileLine(Search& search, std::size_t at);
void readLoginCall(Search& search, std::size_t at);
void readSignature(Search& search, std::size_t at);
void readAuthorization(Search& search, std::size_t at);
void readCommandLogin(Search& search, std::size_t at);

} // namespace jobgate
