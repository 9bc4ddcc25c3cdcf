# shellcheck shell=bash
# For the checks that compile C#. Source it after common.sh: it installs .NET's SDK and Mono, and puts the SDK on the PATH.

.ci/packages mono-runtime libmono-system-{core,drawing,numerics}4.0-cil
DOTNET_ROOT=$(realpath "$(.ci/programs dotnet-sdk=10)/../lib/dotnet")
export DOTNET_ROOT PATH=$DOTNET_ROOT:$PATH
export DOTNET_CLI_{TELEMETRY_OPTOUT,WORKLOAD_UPDATE_NOTIFY_DISABLE}=1 DOTNET_{NOLOGO,SYSTEM_GLOBALIZATION_INVARIANT}=1

# Compiles a program with the binding's sources. Unity's class library is Mono's, so this shows that nothing newer is used.
# usage: compile_for_mono PROGRAM.exe SOURCE...
compile_for_mono() {
  local name libraries=()
  for name in mscorlib System{,.Core,.Drawing,.Numerics}; do
    libraries+=("-reference:$(find /usr/lib/mono/{4.5,gac} -name "$name.dll" | head -n 1)")
  done
  dotnet "$DOTNET_ROOT"/sdk/*/Roslyn/bincore/csc.dll -nologo -langversion:9 -unsafe -nullable:annotations -warnaserror \
    "${libraries[@]}" -out:"$1" integrations/csharp/Maodian/{,Interop/}*.cs "${@:2}"
}
