#!/usr/bin/env bash
# Runs the kernel's tests on an emulated processor with AVX-512, which Bochs has and QEMU lacks.
set -euo pipefail
work=$1
root=$(cd "$(dirname "$0")/.." && pwd)
tests=(test-dense test-kernel test-perceptron)
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}" bochs bochs-term bochsbios vgabios \
  busybox-static cpio isolinux syslinux-common xorriso
mkdir -p "$work"
cd "$work"
[[ -f build/build.ninja ]] || meson setup -Dwerror=true -Dtests=true build "$root"
meson compile -C build "${tests[@]}"
if [[ ! -d linux ]]; then
  apt-get download "$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends/ {print $2}')"
  dpkg-deb --extract linux-image-*.deb linux
fi

rm -rf disc guest
mkdir -p disc guest
cp /bin/busybox "${tests[@]/#/build/tests/}" guest
ldd "${tests[@]/#/guest/}" | awk '/^\t/ {print $(NF - 1)}' | grep ^/ | sort -u |
  xargs cp --dereference --parents --target-directory guest
cat >guest/init <<END
#!/busybox sh
for test in ${tests[*]}; do /\$test && echo "passed \$test"; done
/busybox sleep 1
/busybox poweroff -f
END
chmod +x guest/init
(cd guest && find . | cpio --quiet --create --format newc) >disc/initrd
cp linux/boot/vmlinuz-* disc/vmlinuz
cp /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 disc
# Linux finds fault with Bochs's compact way of saving registers, and would turn AVX off.
echo 'default vmlinuz initrd=initrd console=ttyS0,115200 quiet clearcpuid=xsaves,xsavec' \
  >disc/isolinux.cfg
xorriso -as mkisofs -quiet -o disc.iso -b isolinux.bin -no-emul-boot -boot-load-size 4 \
  -boot-info-table disc

cat >bochsrc <<END
cpu: model=corei7_skylake_x, ips=100000000
memory: guest=512, host=512
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=console.txt
display_library: term
sound: driver=dummy
log: bochs.log
END
# Debian's Bochs starts in its debugger, and reports a power-off as a failure.
echo continue | TERM=xterm timeout 3600 bochs -q -f bochsrc >/dev/null 2>&1 || true
cat console.txt
grep -q '^# kernel: avx512' console.txt
[[ $(grep -c '^passed ' console.txt) == "${#tests[@]}" ]]
